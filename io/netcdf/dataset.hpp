#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "throng/io/netcdf/classic_header.hpp"

namespace throng::detail {

struct file_attribute {
  /// An `nc_type`.
  int type = 0;
  std::string text;
  std::vector<double> numbers;
};

struct file_dimension {
  std::string name;
  std::size_t length = 0;
  /// 0 if the variable is stored in one piece.
  std::size_t chunk = 0;
  bool operator==(const file_dimension&) const = default;
};

/// What a file says of a variable.
struct file_variable {
  int id = 0;
  std::string name;
  int type = 0;
  /// The slowest first.
  std::vector<file_dimension> dimensions;
  std::map<std::string, file_attribute> attributes;

  bool is_numeric() const;
  /// Empty if there is no such attribute.
  std::string text(const std::string& attribute) const;
  /// The variables that an attribute such as `coordinates` lists.
  std::vector<std::string> names_in(const std::string& attribute) const;
};

/// A NetCDF file, open for reading. Every failure throws `input_error` with its path.
class dataset {
public:
  explicit dataset(std::string path);
  dataset(const dataset&) = delete;
  dataset& operator=(const dataset&) = delete;
  ~dataset();

  const std::string& path() const { return path_; }
  bool is_classic() const { return records_.has_value(); }
  [[noreturn]] void refuse(const std::string& cause) const;

  /// Those of the root group.
  const std::vector<file_variable>& variables() const { return variables_; }
  /// Null unless there is a numeric variable of that name.
  const file_variable* find(const std::string& name) const;

  /// As they are stored, or else as doubles.
  void read(const file_variable& from, std::span<const std::size_t> start,
            std::span<const std::size_t> count, void* values, bool as_doubles) const;
  /// The whole of a variable, as doubles.
  std::vector<double> read_all(const file_variable& from) const;
  void set_chunk_cache(const file_variable& of, std::size_t bytes) const;

private:
  void check(int status) const;
  file_variable describe(int variable) const;
  file_attribute read_attribute(int variable, const char* name) const;

  std::string path_;
  std::optional<record_layout> records_;
  int id_ = 0;
  std::vector<file_variable> variables_;
};

}  // namespace throng::detail
