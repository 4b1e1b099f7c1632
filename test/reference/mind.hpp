#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "test/reference/program.hpp"
#include "throng/actors/message.hpp"
#include "throng/actors/random.hpp"
#include "throng/worlds/inhabitants.hpp"

// The state of a random program's actors, places and agents.

namespace throng::test::reference {

/// Follows from an actor's descent, so both sides agree on it without knowing any address.
using name_type = std::uint64_t;

/// For each cause, those of moves and of spawns.
using refusal_counts = std::array<std::array<std::uint16_t, 2>, 3>;

/// What all of them have. It is plain bytes, as the state in most models is.
struct mind {
  name_type name = 0;
  kind role = {};
  std::uint64_t spawned = 0;
  /// The handlers that may still act, which bounds growth.
  int fuel = 0;
  /// It watches all who may throw.
  address ledger = {};
  std::array<address, 4> known = {};
  /// A hash of all that has happened to it, and how many events that is.
  std::uint64_t memory = 0;
  std::uint64_t events = 0;
  /// The sum of its draws from the engine. The rules do not give those, so only digests judge it.
  std::uint64_t luck = 0;
  refusal_counts refusals = {};
  /// A plot's `max_agents`.
  int room = 1;
  bool migrated = false;
  THRONG_STATE(mind, name, role, spawned, fuel, ledger, known, memory, events, luck, refusals, room,
               migrated)

  void remember(std::integral auto... facts) { memory = random_for(memory, facts...).bits(); }
  void hear(refusal why) { ++refusals.at(why.cause).at(why.of_spawn); }
  /// Changes with every handler, and with it the mail that picky actors and bees take.
  int bar() const { return static_cast<int>(random_for(name, events).below(100U)); }
};

/// What those with a mailbox have besides.
struct papers {
  std::vector<message_id> sent;
  std::vector<promise> promises;
  THRONG_STATE(papers, sent, promises)
};

/// One whom the model function makes. It knows some of the first `acquaintances` plain founders.
mind founder(const program& code, kind role, std::uint64_t index, std::uint64_t acquaintances,
             const auto& address_of) {
  auto random = random_for(code.seed, static_cast<int>(role), index);
  mind made{.name = random.bits(), .role = role, .fuel = is_place(role) ? 6 : 30};
  for (address& each : made.known) each = address_of(random.below(acquaintances));
  made.room = random.between(1, 3);
  return made;
}

/// The first plain actors come kind by kind, and know others up to the last of their own.
mind plain_founder(const program& code, std::uint64_t index, const auto& address_of) {
  const std::uint64_t role = index / code.founders_per_kind;
  mind made = founder(code, kind(role), index, (role + 1) * code.founders_per_kind, address_of);
  made.name = index;
  return made;
}

}  // namespace throng::test::reference
