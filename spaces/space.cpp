#include "throng/spaces/space.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "throng/actors/errors.hpp"
#include "throng/schedulers/thread_limits.hpp"

namespace throng::detail {
namespace {

constexpr std::uint64_t most_setup_rounds = 10'000;

rules rules_for(settings options) {
  if (options.threads == 0) options.threads = usable_cores();
  if (options.threads > settings::max_threads) {
    throw input_error(
        fmt::format("threads is at most {}, not {}", settings::max_threads, options.threads));
  }
  if (!(options.step_seconds >= 1e-6 && options.step_seconds <= 86'400)) {
    throw input_error(
        fmt::format("step-seconds is from 0.000001 to 86400, not {}", options.step_seconds));
  }
  const auto step =
      std::chrono::round<wall_ticks>(std::chrono::duration<double>{options.step_seconds});
  const tick ticks_per_step =
      options.clock == clock_kind::real ? static_cast<tick>(step.count()) : 1;
  return {.options = std::move(options), .ticks_per_step = ticks_per_step};
}

}  // namespace

space::space(settings options, bool hollow)
    : rules_(rules_for(std::move(options))),
      hollow_(hollow),
      schedulers_{{"fifo", {}}, {"shuffled", [](const mail_route& route) { return route.chance; }}},
      staff_(rules_.options.threads),
      crew_(staff_, rules_.options.threads),
      stage_(rules_, staff_),
      director_block_(stage_.add({}, {})),
      director_(rules_),
      step_clock_(rules_, stage_, crew_) {
  if (rules_.options.clock == clock_kind::real) {
    real_clock_ = std::make_unique<real_clock>(rules_, stage_, staff_);
  }
}

void space::add_scheduler(const std::string& name, scheduler rank) {
  if (!schedulers_.emplace(name, std::move(rank)).second) {
    throw input_error(fmt::format("there is a scheduler named '{}' already", name));
  }
}

void space::choose_scheduler() {
  const auto chosen = schedulers_.find(options().scheduler);
  if (chosen == schedulers_.end()) {
    std::string names;
    for (const auto& entry : schedulers_) names += (names.empty() ? "" : ", ") + entry.first;
    throw input_error(
        fmt::format("unknown scheduler '{}': there are {}", options().scheduler, names));
  }
  rules_.rank = chosen->second;
}

plugger& space::director() {
  if (!std::exchange(directing_, true)) {
    director_.begin(director_block_.state, {.phase = setup_rounds_}, directed_);
  }
  return director_;
}

bool space::run_setup_round(bool settling) {
  if (std::exchange(directing_, false)) director_.end();
  // What the model function spawned starts in this round; what it sent arrives after it.
  turn_report sent;
  const auto mail = std::ranges::stable_partition(
      directed_.parcels, [](const parcel& each) { return each.kind() == mail_class::control; });
  std::ranges::move(mail, std::back_inserter(sent.parcels));
  directed_.parcels.erase(mail.begin(), mail.end());
  stage_.exchange(directed_, 0);
  stage_.tidy(director_block_);
  return step_clock_.run_setup_round({.phase = setup_rounds_++, .settling = settling}, sent);
}

void space::settle() {
  if (hollow_) return;
  choose_scheduler();
  for (std::uint64_t rounds = 1; run_setup_round(true); ++rounds) {
    if (rounds == most_setup_rounds) {
      throw run_error(fmt::format("set-up mail has not settled after {} rounds", rounds));
    }
  }
}

void space::start() {
  choose_scheduler();
  run_setup_round(false);
}

void space::visit(const state_type* wanted, block_range blocks,
                  const std::function<void(const actor_run&)>& visitor) {
  for (const resident* each : stage_.residents()) {
    const block_id id = each->state.identity.id;
    if (id < blocks.first || id >= blocks.end) continue;
    each->state.actors.for_each_run([&](const occupant& first, slot_id count) {
      if (const void* view = first.type->view_as(first.actor, wanted)) {
        visitor({address_of(id, first.seat), static_cast<const std::byte*>(view), first.type->size,
                 count});
      }
    });
  }
}

}  // namespace throng::detail
