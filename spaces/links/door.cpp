#include "throng/spaces/links/door.hpp"

#include <fmt/format.h>

#include "throng/support/errors.hpp"

namespace throng::detail::links {

door::door(event_loop& loop, descriptor listener, const job& wanted, judge decide,
           admit_handler on_admit)
    : loop_(loop),
      job_(wanted),
      decide_(std::move(decide)),
      on_admit_(std::move(on_admit)),
      listener_(loop, std::move(listener), [this] { accept(); }),
      end_of_rest_(loop, [this] { rest(false); }) {}

void door::accept() {
  descriptor socket = accept_on(listener_);
  if (!socket) return rest(true);
  caller next{nullptr, remote_end(socket)};
  try {
    next.link = std::make_unique<peer_link>(loop_, std::move(socket), side::called, job_.deadline);
  } catch (const resource_error& error) {
    note_refusal(next, error.what());
    return rest(true);
  }
  const auto who = callers_.insert(callers_.end(), std::move(next));
  who->link->report_to({.on_packet = [this, who](const Packet& first) { answer(who, first); },
                        .on_end =
                            [this, who](const ending& end) {
                              note_refusal(*who, end.cause);
                              loop_.discard(std::move(who->link));
                              callers_.erase(who);
                            }});
}

// Out of descriptors, the port stays readable and the loop would spin.
void door::rest(bool resting) {
  listener_.await_readable(!resting);
  end_of_rest_.set_period(std::chrono::milliseconds{resting ? 50 : 0});
}

void door::answer(place who, const Packet& first) {
  Packet reply;
  const Verdict& verdict = *reply.mutable_verdict() = decide_(first);
  if (!verdict.refusal().empty()) {
    note_refusal(*who, verdict.refusal());
    return who->link->part(reply);
  }
  who->link->send(reply);
  on_admit_(verdict.rank(), std::move(who->link), first);
  callers_.erase(who);
}

void door::note_refusal(caller& who, const std::string& reason) const {
  if (std::exchange(who.refused, true) || !job_.on_refusal) return;
  job_.on_refusal(fmt::format("turned away a process at {}: {}", who.from.text(), reason));
}

}  // namespace throng::detail::links
