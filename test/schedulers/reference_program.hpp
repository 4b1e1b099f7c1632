#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "throng/actors/message.hpp"
#include "throng/actors/random.hpp"
#include "throng/schedulers/totals.hpp"

// A random actor program, and what a run of it comes to.

namespace throng::test::reference {

enum class kind : std::uint8_t { plain, ticking, picky, count };
enum class trigger : std::uint8_t { initialize, timeout, idle, ping, pong, no_reply, down, count };
enum class verb : std::uint8_t {
  send,
  request,
  reply,
  reply_request,
  defer,
  redeem,
  spawn,
  become,
  kill,
  fail,
  set_timeout,
  cancel_timeout,
  set_idle_timeout,
  cancel_idle_timeout,
  watch,
  unwatch,
  migrate,
  count
};

template <class Enum>
inline constexpr auto count_of = static_cast<std::size_t>(Enum::count);

/// Nobody acts after this step, so by the last one all mail has arrived.
inline constexpr std::uint64_t horizon = 40;
inline constexpr std::uint64_t last_step = horizon + 8;

class program {
public:
  explicit program(std::uint64_t from) : seed(from) {
    auto random = random_for(seed);
    founders_per_kind = random.between(1U, 8U);
    block_size = 1U << random.below(4);

    // Each program favors some verbs and lacks others, which reaches more corners than an even mix.
    std::vector<verb> verbs{verb::send,  verb::request, verb::defer,
                            verb::spawn, verb::watch,   verb::watch};
    for (std::size_t each = 0; each != count_of<verb>; ++each) {
      const bool fatal = verb(each) == verb::kill || verb(each) == verb::fail;
      verbs.insert(verbs.end(), random.below(fatal ? 2U : 5U), verb(each));
    }
    for (auto& row : rules_) {
      for (auto& rule : row) {
        for (int left = random.between(2, 8); left != 0; --left) rule.push_back(random.pick(verbs));
      }
    }
  }

  const std::vector<verb>& rule(kind role, trigger cause) const {
    return rules_[static_cast<std::size_t>(role)][static_cast<std::size_t>(cause)];
  }

  std::uint64_t founders() const { return founders_per_kind * count_of<kind>; }

  std::uint64_t seed = 0;
  std::uint64_t founders_per_kind = 0;
  std::uint64_t block_size = 0;

private:
  std::array<std::array<std::vector<verb>, count_of<trigger>>, count_of<kind>> rules_;
};

/// One call of a handler.
struct event {
  std::uint64_t step = 0;
  kind role = {};
  trigger cause = {};
  address sender = {};
  std::uint64_t arrived = 0;
  /// A note's value, `receiver_died` or `failed`.
  int value = 0;
  bool needs_reply = false;
  /// Which of the actor's own messages this answers, from 1; the rules leave the ids open.
  std::uint64_t answers = 0;
  THRONG_STATE(event, step, role, cause, sender, arrived, value, needs_reply, answers)

  bool operator==(const event&) const = default;
};

/// What an actor keeps through all its behaviors.
struct mind {
  /// Follows from the actor's descent, so both sides agree on it without knowing any address.
  std::uint64_t name = 0;
  std::uint64_t spawned = 0;
  /// The handlers that may still act, which bounds growth.
  int fuel = 0;
  std::vector<address> known = {};
  std::vector<message_id> sent = {};
  std::vector<promise> promises = {};
  std::vector<event> trace = {};
  bool migrated = false;
  THRONG_STATE(mind, name, spawned, fuel, known, sent, promises, trace, migrated)
};

/// Founders are named by index, and know others up to the last of their own kind.
mind founder(const program& code, std::uint64_t index, const auto& address_of) {
  auto random = random_for(code.seed, index);
  const std::uint64_t made = (index / code.founders_per_kind + 1) * code.founders_per_kind;
  return {.name = index,
          .fuel = 30,
          .known = {address_of(random.below(made)), address_of(random.below(made))}};
}

using addresses_by_name = std::map<std::uint64_t, address>;

struct outcome {
  addresses_by_name addresses;
  /// The rules leave open which block a migrant becomes, but its place in their order matters.
  std::map<address, detail::block_id> migrant_blocks;
  /// Of the living and the dead.
  std::map<address, std::vector<event>> traces;
  std::map<address, kind> survivors;
  throng::totals totals;
  /// The engine's only.
  std::string digest;
};

}  // namespace throng::test::reference
