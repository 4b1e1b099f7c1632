#include <numeric>
#include <stdexcept>

#include <fmt/format.h>

#include "throng/schedulers/admission/doorkeeper.hpp"
#include "throng/spaces/cluster.hpp"
#include "throng/spaces/space.hpp"
#include "throng/support/errors.hpp"

// What the queues of all spaces come to, under the policy `admit`.
namespace throng::detail {

std::uint64_t space::sum_over_spaces(std::uint64_t ours) {
  const auto all = spaces_->gather_values(ours);
  return std::accumulate(all.begin(), all.end(), std::uint64_t{0});
}

std::uint64_t space::held_back() {
  if (hollow_) throw nothing_to_read{};
  require_no_handler();
  if (!is_together_) {
    throw std::logic_error("held_back is for the model function, its each_step and its results");
  }
  return door() != nullptr ? sum_over_spaces(door()->waiting()) : 0;
}

void space::require_empty_queues() {
  if (door() == nullptr) return;
  const std::uint64_t stranded = sum_over_spaces(door()->waiting());
  if (stranded == 0) return;
  throw run_error(fmt::format(
      "seed {}, step {}: {} wait to be admitted and never can be, as all is quiet and nobody will "
      "die to make room; raise --max-live, or use --parking page",
      options().seed, now(), stranded));
}

}  // namespace throng::detail
