#include "throng/io/life_pattern.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "throng/io/life/cell_runs.hpp"
#include "throng/io/life/life_formats.hpp"
#include "throng/io/text/whole_file.hpp"
#include "throng/support/errors.hpp"

namespace throng {
namespace {

constexpr std::size_t max_file_bytes = std::size_t{1} << 31;

/// The margin before the live cells along one axis of a board. The pattern's own margins are kept
/// if they fit, so that a saved board comes back where it was.
std::int32_t centered_margin(std::int32_t board, std::int32_t whole, std::int32_t margin,
                             std::int32_t live) {
  return whole <= board ? (board - whole) / 2 + margin : (board - live) / 2;
}

}  // namespace

life_pattern::life_pattern(detail::life_draft draft, std::string_view file_name)
    : rule(draft.rule),
      torus(draft.torus),
      file_name_(file_name),
      cells_(std::make_shared<const detail::cell_runs>(std::move(draft.runs))),
      size_(cells_->size()) {
  if (!draft.declared_size) return;
  margin_ = cells_->corner();
  size_ = {std::max(draft.declared_size->width, margin_.x + size_.width),
           std::max(draft.declared_size->height, margin_.y + size_.height)};
}

std::uint64_t life_pattern::population() const { return cells_->population(); }

bool life_pattern::alive(point cell) const {
  const point corner = cells_->corner();
  return cells_->contains(std::int64_t{cell.x} - margin_.x + corner.x,
                          std::int64_t{cell.y} - margin_.y + corner.y);
}

life_pattern life_pattern::centered_on(extent board) const {
  const extent live = cells_->size();
  if (live.width > board.width || live.height > board.height) {
    throw input_error(fmt::format(
        "{}: the live cells span {}x{} and the board is {}x{}; use --size {}x{} or more",
        file_name_, live.width, live.height, board.width, board.height,
        std::max(live.width, board.width), std::max(live.height, board.height)));
  }
  life_pattern centered = *this;
  centered.size_ = board;
  centered.margin_ = {centered_margin(board.width, size_.width, margin_.x, live.width),
                      centered_margin(board.height, size_.height, margin_.y, live.height)};
  return centered;
}

life_pattern read_life_pattern(const std::string& path) {
  return parse_life_pattern(detail::read_text_file(path, max_file_bytes), path);
}

life_pattern parse_life_pattern(std::string_view text, std::string_view file_name) {
  return {detail::read_any_life_format({text, file_name}), file_name};
}

}  // namespace throng
