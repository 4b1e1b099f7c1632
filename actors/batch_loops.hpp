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
[[gnu::always_inline]] inline bool is_eventful(const plugger& runtime, const auto& self) {
  return self.is_leaving() || (reads_actor<case_tuple<Behavior>> && runtime.waiting != 0);
}

template <class Behavior, class Content, std::size_t... I>
[[gnu::always_inline]] inline bool offer(Behavior& actor, auto& self, const message<Content>& mail,
                                         std::index_sequence<I...> /*cases*/) {
  const auto& cases = cases_of<Behavior>();
  return (std::get<I>(cases).take(actor, self, mail) || ...);
}

/// Offers one message to an actor. Returns false, with the reason, to end the batch.
template <bool HasIdleTimeout, class Behavior, class Content>
[[gnu::always_inline]] inline bool handle(plugger& runtime, seat_id seat, Behavior& actor,
                                          auto& self, const message<Content>& mail,
                                          outcome& reason) {
  if (!offer(actor, self, mail,
             std::make_index_sequence<std::tuple_size_v<case_tuple<Behavior>>>{})) {
    reason = outcome::unmatched;
    return false;
  }
  if constexpr (HasIdleTimeout) runtime.restart_idle_timeout(seat);
  if (is_eventful<Behavior>(runtime, self) ||
      (mail.needs_reply && !std::exchange(runtime.answered, false))) [[unlikely]] {
    reason = outcome::eventful;
    return false;
  }
  return true;
}

/// The same for whoever is in a seat.
template <class Behavior, class Content>
[[gnu::always_inline]] inline bool hand_over(plugger& runtime, const seating& seats, seat_id seat,
                                             message<Content>& mail, outcome& reason) {
  std::size_t index = seat;
  if (seat >= seats.plain_seats) [[unlikely]] {
    if (!seats.find(seat, index)) return false;
  }
  mail.receiver = runtime.address_in(seat);
  context self{runtime, seat};
  return handle<!is_default_handler<&Behavior::idle>>(
      runtime, seat, static_cast<Behavior*>(seats.actors)[index], self, mail, reason);
}

/// All but the receiver.
template <class Content>
[[gnu::always_inline]] inline void read_message(message<Content>& mail, const run_header& run,
                                                const std::byte* record, std::uint64_t time) {
  read_header(mail, run, record);
  mail.time = time;
  if constexpr (std::is_same_v<Content, anything>) {
    mail.content = anything{run.type};
  } else {
    byte_reader content = content_of(run, record);
    decode(content, mail.content);
  }
}

/// The processor's own prefetcher stops at the end of each page, and after a mispredicted branch.
[[gnu::always_inline]] inline void prefetch_stream(const void* position) {
  // As a pointer it could not pass the end of its array.
  const std::uintptr_t ahead = reinterpret_cast<std::uintptr_t>(position) + 4096;
  __builtin_prefetch(reinterpret_cast<const void*>(ahead));  // NOLINT(performance-no-int-to-ptr)
}

/// Asks for the receiver of a later record, so that cache misses overlap. A block of small actors
/// fits the cache as it is.
template <class Behavior>
[[gnu::always_inline]] inline void prefetch_receiver(const seating& seats, const std::byte* record,
                                                     const std::byte* end, std::size_t ahead) {
  if (sizeof(Behavior) <= 8 || ahead >= static_cast<std::size_t>(end - record)) return;
  prefetch_stream(record + ahead);
  const auto seat = load_bytes<seat_id>(record + ahead);
  if (seat < seats.plain_seats) __builtin_prefetch(static_cast<Behavior*>(seats.actors) + seat);
}

/// Content that owns memory keeps it from one message to the next.
template <class Content>
struct message_room {
  message<Content> kept;

  message<Content>& take() { return kept; }
};

/// Other content starts afresh, and can stay in registers.
template <class Content>
  requires std::is_trivially_destructible_v<Content>
struct message_room<Content> {
  static message<Content> take() { return {}; }
};

/// Returns false, with the reason, if it stops before the end of the run.
template <class Behavior, class Content>
[[gnu::always_inline]] inline bool deliver_run(plugger& runtime, const seating& seats,
                                               delivery& position, message_room<Content>& room,
                                               outcome& reason) {
  struct cursor {
    delivery& home;
    const std::byte* next = home.next;
    std::size_t fanned = home.fanned;
    ~cursor() {
      home.next = next;
      home.fanned = fanned;
    }
  } at{position};
  const run_header run = position.run;
  const std::byte* const end = position.end;

  const std::size_t lead = (run.count < 128 ? run.count : std::size_t{128}) * run.record_size;
  if (sizeof(Behavior) > 8 && run.count > 1 &&
      std::cmp_equal(end - at.next, run.count * run.record_size)) {
    for (std::size_t ahead = 0; ahead != lead; ahead += run.record_size) {
      prefetch_receiver<Behavior>(seats, at.next, end, ahead);
    }
  }
  for (; at.next != end; at.next += run.record_size) {
    prefetch_receiver<Behavior>(seats, at.next, end, lead);
    auto&& mail = room.take();
    read_message(mail, run, at.next, position.time);

    const auto to = load_bytes<seat_id>(at.next);
    if ((to & envelope::multicast) == 0) {
      if (!hand_over<Behavior>(runtime, seats, to, mail, reason)) return false;
      continue;
    }
    const std::span<const seat_id> fan = position.fan;
    do {
      const seat_id seat = to - envelope::multicast + fan[at.fanned];
      if (!hand_over<Behavior>(runtime, seats, seat, mail, reason)) return false;
    } while (++at.fanned != fan.size());
    at.fanned = 0;
    position.copies += fan.size() - 1;
  }
  return true;
}

template <class Behavior, class Content>
outcome deliver_batch(plugger& runtime, const seating& block_seats, delivery& position) {
  const seating seats = block_seats;
  outcome reason = outcome::passed;
  message_room<Content> room;
  while (deliver_run<Behavior>(runtime, seats, position, room, reason) &&
         position.open_like_run()) {
  }
  return reason;
}

template <class Behavior, auto Handler>
outcome sweep_batch(plugger& runtime, sweep& position) {
  static_assert(std::is_invocable_v<decltype(Handler), Behavior&, context&>,
                "initialize, timeout and idle take one argument, a context&");
  struct cursor : sweep {
    sweep& home;
    signal_queue& queue;
    held_signals held = {};

    [[gnu::always_inline]] void note_signal() {
      held.noted = queue.note(held.noted, std::exchange(held.latest, nullptr), next);
    }
    [[gnu::always_inline]] ~cursor() {
      note_signal();
      queue.count = held.noted;
      home.next = next;
    }
  } at{position, position, runtime.signals};
  const std::size_t most_waiting = at.queue.most_waiting;

  for (auto* actor = static_cast<Behavior*>(at.actors); at.next != at.end; ++at.next, ++actor) {
    context self{runtime, at.next, &at.held};
    (as_owner(*actor, Handler).*Handler)(self);
    // Before the handler, this would keep the compiler from lifting `shared` out of the loop.
    if constexpr (sizeof(Behavior) > 8) prefetch_stream(actor);
    at.note_signal();
    if (at.held.noted > most_waiting) [[unlikely]] {
      runtime.post_signals(std::exchange(at.held.noted, 0));
    }
    if (is_eventful<Behavior>(runtime, self)) return outcome::eventful;
  }
  return outcome::passed;
}

}  // namespace throng::detail
