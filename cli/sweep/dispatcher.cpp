#include "throng/cli/sweep/dispatcher.hpp"

#include <algorithm>
#include <utility>

namespace throng::cli::sweep {
namespace {

/// Long enough to hide the exchange with a worker, and too short to be felt in the order of runs.
constexpr float seconds_of_batch = 0.01F;
constexpr int most_runs_of_batch = 256;

bool is_busy(const machine& site) {
  return std::ranges::any_of(site.workers, [](const worker& each) { return !each.runs.empty(); });
}

}  // namespace

dispatcher::dispatcher(const brief& sweep, errands& orders, std::span<const std::uint64_t> runs,
                       listener heard)
    : sweep_(sweep),
      orders_(orders),
      heard_(std::move(heard)),
      line_(sweep.asked.policy, sweep.matrix, runs),
      machines_(machine::all_for(sweep.asked, runs.size())) {
  for (const std::uint64_t run : runs) {
    if (orders.resumes(run)) line_.note_as_long(run);
  }
}

bool dispatcher::run(const std::stop_token& halt) try {
  while (std::ranges::any_of(machines_, is_busy) || (line_.size() != 0 && !is_halting_))
    serve_once(halt);
  machines_.clear();
  return line_.size() == 0;
} catch (...) {
  machines_.clear();
  throw;
}

void dispatcher::serve_once(const std::stop_token& halt) {
  for (machine& site : machines_) {
    if (is_halting_) break;
    site.staff(sweep_.asked.common.where, command_, line_.size());
    site.ask_for_survey(sweep_.inputs);
    assign(site);
  }
  listen();
  // Before any worker's end is judged, since the same signal may have reached them all.
  if (halt.stop_requested() && !std::exchange(is_halting_, true)) halt_workers();
  for (machine& site : machines_) {
    for (worker& hand : site.workers) look_after(site, hand);
    site.workers.remove_if([](const worker& hand) { return hand.is_spent; });
  }
  heard_.on_tick();
  const auto is_gone = [](const machine& site) { return site.is_closed && site.workers.empty(); };
  if (line_.size() != 0 && std::ranges::all_of(machines_, is_gone))
    throw run_error("no machine is left for the sweep");
}

void dispatcher::halt_workers() {
  Command command;
  command.set_halt(true);
  for (machine& site : machines_) {
    for (worker& hand : site.workers) {
      if (!hand.runs.empty()) hand.send(command);
    }
  }
}

void dispatcher::assign(machine& site) {
  unsigned jobs = 0;
  for (const machine& each : machines_) jobs += each.room ? each.room->count() : 0;
  for (worker& hand : site.workers) {
    if (!site.room || !hand.is_idle() || line_.size() == 0) continue;
    waiting_line::queue& chosen = line_.choose(jobs);
    const std::uint64_t first = line_.first_of(chosen).value();
    const forecast::demand demand = forecast_.of(first);
    const unsigned needed = site.room->needed_for(demand.bytes);
    // Were smaller runs let past, a large one might never find room.
    if (needed > site.free_shares()) return;

    site.false_starts = 0;
    waiting_line::begin_serving(chosen);
    hand.serving = &chosen;
    hand.shares_taken = needed;
    hand.is_paged = demand.must_page;
    hand.batch_began = hand.run_began = clock_.seconds();
    const Command command = batch_for(site, hand);
    hand.send(command);
    if (!command.batch().brings_folders()) continue;
    keeper_of(hand).hand_over(
        orders_.folders_of(first).options.resume,
        [&](const file_change& change) { hand.process.send(to_line(change) + '\n'); });
  }
}

Command dispatcher::batch_for(const machine& site, worker& hand) {
  const shares& room = site.room.value();
  Command command;
  Batch& batch = *command.mutable_batch();
  batch.set_checkpoint_seconds(sweep_.asked.checkpoint_seconds);
  batch.set_most_bytes(room.bytes_of(hand.shares_taken));
  batch.set_is_remote(!site.host.empty());

  float seconds_left = seconds_of_batch;
  const auto fits = [&](std::uint64_t run) {
    const forecast::demand next = forecast_.of(run);
    seconds_left -=
        orders_.resumes(run) ? seconds_of_batch : next.seconds.value_or(seconds_of_batch);
    return hand.runs.empty() || (seconds_left > 0 && next.must_page == hand.is_paged &&
                                 room.needed_for(next.bytes) <= hand.shares_taken &&
                                 batch.orders_size() < most_runs_of_batch);
  };
  std::optional<std::uint64_t> run = line_.first_of(*hand.serving);
  for (; run && fits(*run); run = line_.first_of(*hand.serving)) {
    line_.take(*run);
    orders_.clear_for_start(*run);
    hand.runs.push_back(*run);
    *batch.add_orders() =
        orders_.order_for(*run, room.threads_of(hand.shares_taken),
                          hand.is_paged ? std::optional{room.cap()} : std::nullopt);
  }
  // A run that keeps no other from the lane may stay.
  if (run && line_.is_express(*hand.serving)) batch.set_most_seconds(sweep_.asked.express_seconds);
  batch.set_brings_folders(batch.is_remote() && orders_.resumes(hand.runs.front()));
  return command;
}

void dispatcher::listen() {
  std::vector<const launched_process*> all;
  for (const machine& site : machines_) {
    for (const worker& hand : site.workers) all.push_back(&hand.process);
  }
  await_any(all);
  for (machine& site : machines_) {
    for (worker& hand : site.workers) {
      for (const notice& news : hand.process.listen()) heed(site, hand, news);
    }
  }
}

}  // namespace throng::cli::sweep
