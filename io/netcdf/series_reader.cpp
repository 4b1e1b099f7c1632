#include "throng/io/netcdf/series_reader.hpp"

#include <algorithm>
#include <utility>

namespace throng::detail {

void series_reader::read(const variable_series& from, const array_box& box,
                         function_ref<void(const stored_piece&)> take) {
  std::unique_ptr<piece_reader> reader = borrow();
  const std::vector<series_part>& parts = from.parts();
  const std::size_t last = from.grid().axes.size() - 1;
  auto part = std::ranges::upper_bound(parts, box.low[last], {}, &series_part::first) - 1;
  for (; part != parts.end() && part->first < box.high[last]; ++part) {
    coordinates shift;
    shift[last] = part->first;
    const array_box within = overlap_of(array_box::between(box.low - shift, box.high - shift),
                                        array_box::between({}, part->stored.sides()));
    reader->read(part->stored, within, [&](const array_box& piece, void* values) {
      take({*part, array_box::between(piece.low + shift, piece.high + shift), values});
    });
  }
  give_back(std::move(reader));
}

std::unique_ptr<piece_reader> series_reader::borrow() {
  const std::scoped_lock lock{mutex_};
  if (idle_.empty()) return std::make_unique<piece_reader>(files_);
  std::unique_ptr<piece_reader> reader = std::move(idle_.back());
  idle_.pop_back();
  return reader;
}

void series_reader::give_back(std::unique_ptr<piece_reader> reader) {
  const std::scoped_lock lock{mutex_};
  idle_.push_back(std::move(reader));
}

}  // namespace throng::detail
