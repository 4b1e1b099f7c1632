#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

#include "throng/actors/behavior_type.hpp"
#include "throng/actors/cases.hpp"
#include "throng/actors/context.hpp"
#include "throng/actors/decode.hpp"

// The two loops that every handler runs in. They work on copies of their position, since a store to
// a byte-sized field could alias anything in memory, and leave all that is rare to the runtime.

namespace throng::detail {

template <class Behavior>
using case_tuple = decltype(all_cases<Behavior>());

template <class Cases>
inline constexpr bool reads_actor = false;
template <class... Cases>
inline constexpr bool reads_actor<std::tuple<Cases...>> = (Cases::reads_actor || ...);

template <auto Handler>
inline constexpr bool is_default_handler =
    std::is_same_v<decltype(Handler), void (behavior::*)(context&)>;

template <class Behavior>
[[gnu::always_inline]] inline bool is_eventful(const plugger& runtime, const context& self) {
  return self.is_leaving() || (reads_actor<case_tuple<Behavior>> && runtime.waiting != 0);
}

template <class Behavior, class Content, std::size_t... I>
[[gnu::always_inline]] inline bool offer(Behavior& actor, context& self,
                                         const message<Content>& mail,
                                         std::index_sequence<I...> /*cases*/) {
  const auto& cases = cases_of<Behavior>();
  return (std::get<I>(cases).take(actor, self, mail) || ...);
}

[[gnu::always_inline]] inline bool find_index(const seating& seats, seat_id seat,
                                              std::size_t& index) {
  index = seat;
  if (seat < seats.plain_seats) [[likely]]
    return true;
  if (slot_of(seat) >= seats.directory.size()) return false;
  const directory_entry entry = seats.directory[slot_of(seat)];
  index = entry.index;
  return entry.pool == seats.pool && entry.generation == generation_of(seat);
}

template <class Behavior, class Content>
outcome deliver_batch(plugger& runtime, const seating& block_seats, delivery& position) {
  struct cursor : delivery {
    delivery& home;
    ~cursor() {
      home.next = next;
      home.fanned = fanned;
      home.handled = handled;
    }
  } at{position, position};
  const seating seats = block_seats;
  const block_id block = runtime.block;
  constexpr std::make_index_sequence<std::tuple_size_v<case_tuple<Behavior>>> cases;

  for (; at.next != at.end; at.next += at.run.record_size, at.fanned = 0) {
    message<Content> mail;
    read_header(mail, at.run, at.next);
    mail.time = at.time;
    if constexpr (std::is_same_v<Content, anything>) {
      mail.content = anything{at.run.type};
    } else {
      byte_reader content = content_of(at.run, at.next);
      decode(content, mail.content);
    }

    const auto to = load_bytes<seat_id>(at.next);
    const auto fan = delivery::fan_of(to, at.fan);
    do {
      const seat_id seat = (to & ~envelope::multicast) + fan[at.fanned];
      std::size_t index = 0;
      if (!find_index(seats, seat, index)) [[unlikely]]
        return outcome::passed;
      mail.receiver = address_of(block, seat);
      context self{runtime, seat};
      if (!offer(static_cast<Behavior*>(seats.actors)[index], self, mail, cases)) {
        return outcome::unmatched;
      }
      if constexpr (!is_default_handler<&Behavior::idle>) runtime.restart_idle_timeout(seat);
      if (is_eventful<Behavior>(runtime, self)) return outcome::eventful;
      if (mail.needs_reply) [[unlikely]] {
        if (!runtime.answered) return outcome::eventful;
        runtime.answered = false;
      }
      ++at.handled;
    } while (++at.fanned != fan.size());
  }
  return outcome::passed;
}

template <class Behavior, auto Handler>
outcome sweep_batch(plugger& runtime, sweep& position) {
  static_assert(std::is_invocable_v<decltype(Handler), Behavior&, context&>,
                "initialize, timeout and idle take one argument, a context&");
  struct cursor : sweep {
    sweep& home;
    ~cursor() { home.next = next; }
  } at{position, position};

  for (auto* actor = static_cast<Behavior*>(at.actors); at.next != at.end; ++at.next, ++actor) {
    context self{runtime, at.next};
    (as_owner(*actor, Handler).*Handler)(self);
    if (is_eventful<Behavior>(runtime, self)) return outcome::eventful;
  }
  return outcome::passed;
}

}  // namespace throng::detail
