#include "throng/io/netcdf/piece_reader.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace throng::detail {
namespace {

constexpr double most_cached_bytes = 32 << 20;

using axis_strides = std::array<std::size_t, max_dimensions>;

template <class T>
void reorder(const T* stored, const axis_strides& strides, const array_box& piece, T* next) {
  coordinates at = piece.low;
  do {
    const T* row = stored;
    for (std::size_t axis = 1; axis != max_dimensions; ++axis) {
      row += static_cast<std::size_t>(at[axis] - piece.low[axis]) * strides[axis];
    }
    for (std::size_t x = 0; x != piece.side(0); ++x) *next++ = row[x * strides[0]];
  } while (piece.advance(at, 1));
}

}  // namespace

void piece_reader::read(const stored_array& from, const array_box& box,
                        function_ref<void(const array_box&, void*)> take) {
  open(from);
  if (from.dimension(0).chunk != 0) fit_chunk_cache(from, box);
  for_each_part(box, from.piece_sides(),
                [&](const array_box& piece) { take(piece, read_piece(from, piece)); });
}

void piece_reader::open(const stored_array& from) {
  if (!file_ || file_->path() != from.path) {
    cache_bytes_.reset();
    file_.reset();
    file_ = files_.open(from.path);
  }
  const file_variable* found = file_->find(from.variable.name);
  if (found == nullptr || found->id != from.variable.id || found->type != from.variable.type ||
      found->dimensions != from.variable.dimensions) {
    file_->refuse("it has changed during the run");
  }
}

// Pieces are whole chunks, so only those at the end of a box are read again. That is one, unless a
// model goes through time slice by slice.
void piece_reader::fit_chunk_cache(const stored_array& from, const array_box& box) {
  const std::size_t last = from.rank() - 1;
  auto chunk_bytes = static_cast<double>(from.value_bytes());
  for (const file_dimension& each : from.variable.dimensions) {
    chunk_bytes *= static_cast<double>(each.chunk);
  }
  double chunks = 1;
  if (box.side(last) == 1 && from.dimension(last).chunk > 1) {
    chunks = 0;
    for_each_part(box, from.grain(), [&](const array_box&) { ++chunks; });
  }
  const auto bytes = static_cast<std::size_t>(
      std::max(chunk_bytes, std::min(chunks * chunk_bytes, most_cached_bytes)));
  if (bytes == cache_bytes_) return;
  file_->set_chunk_cache(from.variable, bytes);
  cache_bytes_ = bytes;
}

void* piece_reader::read_piece(const stored_array& from, const array_box& piece) {
  std::vector<std::size_t> start(from.variable.dimensions.size(), 0);
  std::vector<std::size_t> count(start.size(), 1);
  for (std::size_t axis = 0; axis != from.rank(); ++axis) {
    start[from.order.dimensions[axis]] = static_cast<std::size_t>(piece.low[axis]);
    count[from.order.dimensions[axis]] = piece.side(axis);
  }
  const std::size_t bytes = piece.cell_count() * from.value_bytes();
  if (as_stored_.size() < bytes) as_stored_.resize(bytes);
  file_->read(from.variable, start, count, as_stored_.data(),
              std::holds_alternative<double>(from.rules.type));
  if (std::ranges::is_sorted(from.order.dimensions, std::greater{})) return as_stored_.data();

  axis_strides strides = {};
  for (std::size_t axis = 0; axis != from.rank(); ++axis) {
    strides[axis] = 1;
    for (const std::size_t faster : std::span{count}.subspan(from.order.dimensions[axis] + 1)) {
      strides[axis] *= faster;
    }
  }
  if (reordered_.size() < bytes) reordered_.resize(bytes);
  std::visit(
      [&]<class T>(T) {
        reorder(reinterpret_cast<const T*>(as_stored_.data()), strides, piece,
                reinterpret_cast<T*>(reordered_.data()));
      },
      from.rules.type);
  return reordered_.data();
}

}  // namespace throng::detail
