#include "throng/worlds/graphs/spools.hpp"

namespace throng::detail {

void spools::spill() {
  for (pieces& list : lists_) {
    if (list.tail.size() == 0) continue;
    list.away.push_back(disk_.write(list.tail.view()));
    list.tail = {};
  }
  in_memory_ = 0;
}

void spools::read_bytes(std::size_t list,
                        function_ref<void(std::span<const std::byte>)> visit) const {
  byte_buffer fetched;
  for (const stowed& piece : lists_[list].away) {
    fetched.clear();
    piece.append_to(fetched);
    visit(fetched.view());
  }
  visit(lists_[list].tail.view());
}

}  // namespace throng::detail
