#include "throng/cli/launch/supervisor.hpp"

#include <utility>

#include <fmt/format.h>

#include "throng/cli/launch/lifeline.hpp"
#include "throng/cli/system/console.hpp"

namespace throng::cli {

supervisor::supervisor(std::string program, const request& asked, fleet& crew, recovery& past,
                       std::optional<custodian>& keeper)
    : program_(std::move(program)),
      asked_(asked),
      crew_(crew),
      past_(past),
      keeper_(keeper),
      card_{.arguments = past.arguments(), .shows_progress = has_status_line()} {}

std::optional<failure> supervisor::watch(const std::stop_token& stop, const std::stop_token& halt) {
  crew_.start_more();
  if (asked_.where.transport == transport_kind::tls) card_.keys = credentials::make();
  while (!stop.stop_requested()) {
    for (const notice& news : crew_.listen()) heed(news);
    launched_process& first = crew_.spaces().front();
    if (first.has_ended() && !first.fault()) {
      print_output(first.report());
      break;
    }
    if (std::optional<failure> fault = verdict()) return fault;
    if (has_gathered_) {
      if (halt.stop_requested() && !std::exchange(is_halting_, true)) first.send(halt_word);
      continue;
    }
    crew_.start_more();
    invite_those_waiting();
  }
  return std::nullopt;
}

void supervisor::dismiss() {
  crew_.dismiss([this](const notice& news) {
    const bool is_about_folders = news.kind == notice::file || news.kind == notice::under_way ||
                                  news.kind == notice::checkpointed;
    if (is_about_folders) heed(news);
  });
}

/// The others' invitations say where space 0 listens, so they wait until it does.
void supervisor::invite_those_waiting() {
  const std::size_t ready = card_.coordinator.port == 0 ? 1 : crew_.spaces().size();
  for (unsigned rank = 0; rank < ready; ++rank) {
    if (!crew_.spaces()[rank].has_started() || !invited_.insert(rank).second) continue;
    card_.place = crew_.seat_of(rank);
    card_.brings_folders = keeper_ && rank == 0;
    crew_.spaces()[rank].send(to_bytes(card_));
    if (card_.brings_folders) hand_over_folders();
  }
}

void supervisor::hand_over_folders() {
  const clock::time_point start = clock::now();
  keeper_.value().hand_over(
      make_request(card_.arguments).options.resume,
      [&](const file_change& change) { crew_.spaces().front().send(to_line(change) + '\n'); });
  began_ += clock::now() - start;  // No other space could be started meanwhile.
}

void supervisor::heed(const notice& news) {
  past_.heed(news);
  switch (news.kind) {
    case notice::listening:
      card_.coordinator = {news.text, static_cast<std::uint16_t>(news.number)};
      break;
    case notice::refusal:
      refusals_.push_back(news.text);
      break;
    case notice::gathered:
      has_gathered_ = true;
      break;
    case notice::progress:
      show_status(news.text);
      break;
    case notice::written_off:
      written_off_.insert(static_cast<unsigned>(news.number));
      interject(program_, news.text);
      break;
    case notice::file:
      keeper_.value().apply(change_in(news.text));
      break;
    default:
      break;
  }
  if (!has_gathered_) return;
  for (const std::string& text : std::exchange(refusals_, {})) interject(program_, text);
}

/// That a space has lost another is only a symptom, and the cause is given a moment to show.
std::optional<failure> supervisor::verdict() {
  std::optional<failure> symptom;
  for (unsigned rank = 0; rank < crew_.spaces().size(); ++rank) {
    const launched_process& space = crew_.spaces()[rank];
    if (!space.fault() || !is_fatal_yet(rank)) continue;
    failure fault = *space.fault();
    // Until space 0 has had its last word, the checkpoint may still be on its way.
    if (fault.status == can_resume && !crew_.spaces().front().fault()) continue;
    // Until they have gathered, the spaces fail one by one, for reasons that lie with their hosts.
    if (!has_gathered_ && asked_.where.hosts && !fault.cause.starts_with(space.name())) {
      fault.cause = fmt::format("{}: {}", space.name(), fault.cause);
    }
    if (!fault.is_symptom) return fault;
    if (!symptom) symptom = std::move(fault);
  }
  if (!symptom) return late_starter();
  symptom->lost_space = suspect();
  if (!first_symptom_) first_symptom_ = clock::now();
  return clock::now() > *first_symptom_ + std::chrono::milliseconds{200} ? symptom : std::nullopt;
}

/// Of the spaces that others have lost, one that the launcher does not hear either; or else any.
std::optional<unsigned> supervisor::suspect() const {
  std::optional<unsigned> any;
  for (const launched_process& space : crew_.spaces()) {
    const std::optional<unsigned> lost = space.fault() ? space.fault()->lost_space : std::nullopt;
    if (lost && !crew_.spaces()[*lost].fault()) return lost;
    if (!any) any = lost;
  }
  return any;
}

/// Under the real clock space 0 may go on without another. If it says nothing of that one in time,
/// it is suspended or cut off itself.
bool supervisor::is_fatal_yet(unsigned rank) {
  if (rank == 0 || !has_gathered_ || asked_.options.clock == clock_kind::steps) return true;
  const clock::time_point since = failed_at_.try_emplace(rank, clock::now()).first->second;
  return !written_off_.contains(rank) && clock::now() > since + 2 * asked_.where.peer_deadline;
}

std::optional<failure> supervisor::late_starter() const {
  if (has_gathered_ || clock::now() < began_ + asked_.where.join_deadline) return std::nullopt;
  for (unsigned rank = 0; rank < crew_.spaces().size(); ++rank) {
    const launched_process& space = crew_.spaces()[rank];
    if (space.has_started()) continue;
    return failure{.status = run_failed,
                   .cause = space.name() + " did not start within --join-deadline",
                   .lost_space = rank};
  }
  return std::nullopt;
}

}  // namespace throng::cli
