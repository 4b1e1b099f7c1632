#include "throng/worlds/graphs/spools.hpp"

#include <utility>

namespace throng::detail {

void spools::start_piece(pieces& list) {
  list.full.push_back(std::exchange(list.tail, {}));
  list.tail.reserve(piece_bytes);
}

void spools::spill() {
  for (pieces& list : lists_) {
    if (list.tail.size() == 0) continue;
    for (const byte_buffer& piece : list.full) list.away.push_back(disk_.write(piece.view()));
    list.full.clear();
    list.away.push_back(disk_.write(list.tail.view()));
    list.tail = {};
  }
  in_memory_ = 0;
}

std::size_t spools::bytes_in(std::size_t list) const {
  std::size_t bytes = lists_[list].tail.size();
  for (const stowed& piece : lists_[list].away) bytes += piece.size;
  for (const byte_buffer& piece : lists_[list].full) bytes += piece.size();
  return bytes;
}

void spools::read_bytes(std::size_t list,
                        function_ref<void(std::span<const std::byte>)> visit) const {
  byte_buffer fetched;
  for (const stowed& piece : lists_[list].away) {
    fetched.clear();
    piece.append_to(fetched);
    visit(fetched.view());
  }
  for (const byte_buffer& piece : lists_[list].full) visit(piece.view());
  visit(lists_[list].tail.view());
}

}  // namespace throng::detail
