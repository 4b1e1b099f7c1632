#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "test/reference/interpreter/interpreter.hpp"
#include "test/reference/occasion.hpp"

// The interpreter's state.

namespace throng::test::reference {

using any_content = std::variant<ping, pong, no_reply, down>;

/// When and where something was sent, which decides its place under `fifo`.
struct postmark {
  std::uint64_t round = 0;
  detail::block_id block = 0;

  auto operator<=>(const postmark&) const = default;
};

struct letter : header {
  any_content content;
  postmark mark;
};

struct watch_call {
  address watcher;
  address target;
  bool starts = false;
  postmark mark;
};

struct timeouts {
  bool period_runs = true;
  std::optional<std::uint64_t> due;
  std::optional<std::uint64_t> silence;
  std::optional<std::uint64_t> idle_due;
};

/// A plain actor, a place or an agent.
struct actor {
  mind me;
  papers open = {};
  address at = {};
  point position = {};
  /// An agent is killed at once, and buried once the handler is over.
  bool is_killed = false;
  bool is_buried = false;
  /// The step in which its behavior began.
  std::uint64_t began = 0;
  timeouts timers = {};
  std::vector<letter> waiting = {};
  std::vector<promise> debts = {};
  std::set<address> watchers = {};
  std::set<address> watched = {};
};

/// A place or an agent as another sees it.
struct likeness {
  actor* of = nullptr;
  mind me;
  point position;
};

/// A move or a birth that has yet to land. A move that names no place seeks an empty one.
struct wish {
  actor* asker = nullptr;
  std::optional<point> to;
  std::optional<mind> newborn = {};
};

struct universe {
  production show;
  const diary& engine;
  const program& code = *show.code;
  interpretation result = {};
  std::uint64_t now = 0;
  postmark mark = {};
  std::uint64_t last_id = 0;

  /// The dead stay.
  std::map<name_type, actor> actors = {};
  std::map<address, actor*> by_address = {};
  std::vector<mind> plain_newborns = {};
  /// Those who are a block of their own, and those who will be from the next step on.
  std::set<address> migrants = {};
  std::set<address> leaving = {};
  std::vector<watch_call> watch_calls = {};
  /// By the step in which it is due, and then in the order of sending.
  std::map<std::uint64_t, std::vector<letter>> mail = {};
  std::vector<actor*> slain = {};

  std::map<point, actor*> places = {};
  std::vector<actor*> agents = {};
  /// The world as the current call began, if that has a reach.
  std::optional<std::vector<likeness>> snapshot = {};
  std::vector<wish> wishes = {};
  std::vector<std::pair<actor*, refusal>> refusals = {};
  /// Bees whose `initialize` is still to run.
  std::vector<actor*> unstarted = {};
  /// Whether `manage_all` has anything to do.
  bool is_stirred = false;

  actor& add(const mind& me, point position = {});
  actor* living(address at) const;
  void post(header head, const any_content& content, steps delay = steps{1});
  std::uint64_t after(steps delay) const { return now + static_cast<std::uint64_t>(delay.count); }
  void require(bool holds, const char* rule);

  // What is taken from the engine.
  address address_of(name_type name) const;
  detail::block_id tile_at(point position) const {
    return detail::block_of(places.at(position)->at);
  }
  /// Null if the engine has no more for that one.
  const event* next_event(const mind& me) const;
  /// Plain actors and places by slot, and then agents by their next events.
  std::vector<actor*> in_turn(std::vector<actor*> some) const;
};

}  // namespace throng::test::reference
