// What the dispatcher makes of its workers' news, and of their deaths.

#include <chrono>
#include <utility>

#include <fmt/format.h>

#include "throng/cli/sweep/dispatcher.hpp"
#include "throng/cli/sweep/lines.hpp"
#include "throng/cli/system/console.hpp"

namespace throng::cli::sweep {

void dispatcher::heed(machine& site, worker& hand, const notice& news) {
  if (news.kind == notice::surveyed) site.take_survey(sweep_.asked, message_in<Survey>(news.text));
  if (hand.runs.empty()) return;
  if (news.kind == notice::file) keeper_of(hand).apply(change_in(news.text));
  if (news.kind == notice::returned) take_back(hand, 1);
  if (news.kind == notice::outcome) judge(site, hand, message_in<Outcome>(news.text));
}

custodian& dispatcher::keeper_of(worker& hand) {
  return hand.keeper ? *hand.keeper : hand.keeper.emplace(orders_.folders_of(hand.runs.front()));
}

void dispatcher::judge(const machine& site, worker& hand, Outcome outcome) {
  const std::uint64_t run = hand.runs.front();
  hand.runs.pop_front();
  hand.keeper.reset();
  outcome.set_run(run);
  const Outcome::Status status = outcome.status();
  hand.is_spent |= status == Outcome::HALTED || status == Outcome::OUTGREW_MEMORY ||
                   status == Outcome::OVERSTAYED;
  if (status == Outcome::OK) forecast_.note_success(outcome);
  if (status == Outcome::OVERSTAYED) line_.note_as_long(run);
  if (line_.is_express(*hand.serving)) line_.note_lane_outcome(status == Outcome::OVERSTAYED);
  const bool goes_again = retries_.goes_again(hand, site.room.value(), outcome);
  if (!goes_again) keep(site, hand, outcome);
  hand.run_began = clock_.seconds();
  if (hand.runs.empty() || hand.is_spent) take_back(hand, 0);
  if (goes_again) try_again(run);
}

void dispatcher::keep(const machine& site, const worker& hand, Outcome& outcome) const {
  outcome.set_host(site.host);
  outcome.set_waited_seconds(hand.run_began);
  heard_.on_outcome(outcome);
}

void dispatcher::try_again(std::uint64_t run) {
  orders_.note_interruption(run);
  line_.put_back(run);
}

/// Returns all but the first `kept` runs of its batch to the line.
void dispatcher::take_back(worker& hand, std::size_t kept) {
  if (kept == 0) hand.keeper.reset();
  for (; hand.runs.size() > kept; hand.runs.pop_back()) try_again(hand.runs.back());
  if (kept != 0 || hand.serving == nullptr) return;
  waiting_line::end_serving(*std::exchange(hand.serving, nullptr),
                            clock_.seconds() - hand.batch_began);
  hand.shares_taken = 0;
}

void dispatcher::look_after(machine& site, worker& hand) {
  constexpr unsigned most_false_starts = 2;  // Beside one for each worker, as a signal reaches all.
  const launched_process& process = hand.process;
  const std::chrono::duration<double> patience = sweep_.asked.common.where.join_deadline;
  const bool is_late = !process.has_started() && hand.age.seconds() > patience.count();
  if (hand.is_spent || !(process.fault() || process.has_ended() || is_late)) return;
  hand.is_spent = true;
  if (is_halting_ || (!is_late && !process.fault())) return take_back(hand, 0);
  if (is_late)
    return close(site, {run_failed, process.name() + " did not start within --join-deadline"});

  failure fault = process.fault().value();
  if (process.has_complained()) fault.cause = fmt::format("{}: {}", process.name(), fault.cause);
  if (process.has_complained() || fault.status == bad_input) {
    take_back(hand, 0);
    return close(site, fault);
  }
  if (!site.room || !process.has_started()) {
    if (++site.false_starts >= most_false_starts + site.workers.size()) close(site, fault);
    return;
  }
  if (hand.runs.empty()) return;
  Outcome crash;
  crash.set_status(Outcome::CRASHED);
  crash.set_error("its process " + (process.has_ended() ? process.ending() : "fell silent"));
  hand.process.process.kill();  // It must let go of its files.
  judge(site, hand, crash);
}

void dispatcher::close(machine& site, const failure& fault) {
  // Results of another build or of other inputs must not pass for this sweep's.
  if (fault.status == bad_input) throw input_error(fault.cause);
  if (!std::exchange(site.is_closed, true)) {
    interject(sweep_.call.program, fault.cause + "; no more are started there");
  }
}

}  // namespace throng::cli::sweep
