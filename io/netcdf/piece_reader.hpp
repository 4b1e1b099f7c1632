#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "throng/io/netcdf/open_files.hpp"
#include "throng/io/netcdf/stored_array.hpp"

namespace throng::detail {

/// Keeps one file open, and reads from it in pieces that suit the file and the processor's cache.
class piece_reader {
public:
  explicit piece_reader(open_files& files) : files_(files) {}

  /// Calls `take(piece, values)` for pieces that cover the box. The values are of the stored type,
  /// row by row, and may be changed.
  void read(const stored_array& from, const array_box& box,
            function_ref<void(const array_box&, void*)> take);

private:
  void open(const stored_array& from);
  void fit_chunk_cache(const stored_array& from, const array_box& box);
  void* read_piece(const stored_array& from, const array_box& piece);

  open_files& files_;
  std::shared_ptr<const dataset> file_;
  std::optional<std::size_t> cache_bytes_;
  std::vector<std::byte> as_stored_;
  std::vector<std::byte> reordered_;
};

}  // namespace throng::detail
