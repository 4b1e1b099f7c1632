#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "throng/io/netcdf/box.hpp"
#include "throng/io/netcdf/conventions.hpp"
#include "throng/io/netcdf/encoding.hpp"

namespace throng::detail {

/// A variable in one file, seen with its axes in our order.
struct stored_array {
  stored_array(const dataset& file, const file_variable& of);

  const file_dimension& dimension(std::size_t axis) const {
    return variable.dimensions[order.dimensions[axis]];
  }
  std::size_t rank() const { return order.dimensions.size(); }
  std::size_t value_bytes() const;
  coordinates sides() const;
  /// The sides of what is best read together: a chunk, or a stretch of the file.
  coordinates grain() const;

  std::string path;
  file_variable variable;
  axis_order order;
  encoding rules;
};

/// Keeps one file open, and reads from it in pieces that suit the file and the processor's cache.
class piece_reader {
public:
  /// Calls `take(piece, values)` for pieces that cover the box. The values are of the stored type,
  /// row by row, and may be changed.
  void read(const stored_array& from, const array_box& box,
            function_ref<void(const array_box&, void*)> take);
  /// That of the last read.
  const dataset& file() const { return *file_; }

private:
  void open(const stored_array& from);
  void fit_chunk_cache(const stored_array& from, const array_box& box);
  void* read_piece(const stored_array& from, const array_box& piece);

  std::optional<dataset> file_;
  std::optional<std::size_t> cache_bytes_;
  std::vector<std::byte> as_stored_;
  std::vector<std::byte> reordered_;
};

}  // namespace throng::detail
