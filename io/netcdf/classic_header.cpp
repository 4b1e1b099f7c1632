#include "throng/io/netcdf/classic_header.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <vector>

#include <fmt/format.h>

#include "throng/io/text/whole_file.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

double padded(double bytes) { return 4 * std::ceil(bytes / 4); }

/// Follows the grammar of CDF-1, CDF-2 and CDF-5. Sizes are doubles, which no header overflows.
class header_walker {
public:
  explicit header_walker(const std::string& path) : path_(path), file_(path, std::ios::binary) {
    if (!file_) throw_unreadable(path);
    size_ = static_cast<double>(std::filesystem::file_size(path));
  }

  std::optional<record_layout> walk() {
    if (size_ < 4 || number(3) != ('C' << 16 | 'D' << 8 | 'F')) return std::nullopt;
    version_ = number(1);
    if (version_ != 1 && version_ != 2 && version_ != 5) return std::nullopt;
    const auto records = static_cast<double>(count());
    for (std::uint64_t left = list_length(); left != 0; --left) {
      skip_values(1);
      lengths_.push_back(static_cast<double>(count()));
    }
    skip_attributes();
    const std::uint64_t variables = list_length();
    for (std::uint64_t id = 0; id != variables; ++id) take_variable(static_cast<int>(id));

    // Records are padded unless there is only one variable in them.
    double record_bytes = 0;
    for (const double bytes : in_record_)
      record_bytes += in_record_.size() > 1 ? padded(bytes) : bytes;
    if (records != 0) end_ = std::max(end_, first_record_end_ + (records - 1) * record_bytes);
    if (end_ > size_) {
      throw input_error(fmt::format("{}: the file is cut short: it has {:.0f} of {:.0f} bytes",
                                    path_, size_, end_));
    }
    if (records == 0 || offsets_.empty()) return record_layout{};
    return record_layout{static_cast<std::uint64_t>(records),
                         static_cast<std::uint64_t>(std::min(record_bytes, size_)), offsets_};
  }

private:
  [[noreturn]] void refuse() const {
    throw input_error(path_ + ": the NetCDF header is damaged or cut short");
  }

  std::uint64_t number(int bytes) {
    std::uint64_t value = 0;
    for (; bytes != 0; --bytes) value = value << 8 | static_cast<std::uint8_t>(file_.get());
    if (!file_) refuse();
    return value;
  }

  std::uint64_t count() { return number(version_ == 5 ? 8 : 4); }

  std::uint64_t list_length() {
    number(4);  // Its tag.
    return count();
  }

  double type_bytes() {
    constexpr double by_type[] = {1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};
    const std::uint64_t type = number(4);
    if (type < 1 || type > std::size(by_type)) refuse();
    return by_type[type - 1];
  }

  void skip_values(double bytes_each) {
    const double bytes = padded(bytes_each * static_cast<double>(count()));
    if (bytes > size_) refuse();
    file_.ignore(static_cast<std::streamsize>(bytes));
  }

  void skip_attributes() {
    for (std::uint64_t left = list_length(); left != 0; --left) {
      skip_values(1);
      skip_values(type_bytes());
    }
  }

  void take_variable(int id) {
    skip_values(1);
    double values = 1;
    bool has_records = false;
    for (std::uint64_t left = count(); left != 0; --left) {
      const std::uint64_t dimension = count();
      if (dimension >= lengths_.size()) refuse();
      has_records |= lengths_[dimension] == 0;
      values *= std::max(lengths_[dimension], 1.0);
    }
    skip_attributes();
    const double bytes = values * type_bytes();
    count();  // The same size, but wrong from 4 GiB.
    const std::uint64_t begin = number(version_ == 1 ? 4 : 8);
    double& end = has_records ? first_record_end_ : end_;
    end = std::max(end, static_cast<double>(begin) + bytes);
    if (!has_records) return;
    in_record_.push_back(bytes);
    offsets_[id] = begin;
  }

  const std::string& path_;
  std::ifstream file_;
  double size_ = 0;
  std::uint64_t version_ = 0;
  std::vector<double> lengths_;
  std::vector<double> in_record_;
  std::map<int, std::uint64_t> offsets_;
  double first_record_end_ = 0;
  double end_ = 0;
};

}  // namespace

std::optional<record_layout> read_classic_header(const std::string& path) {
  return header_walker{path}.walk();
}

}  // namespace throng::detail
