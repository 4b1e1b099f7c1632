#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <variant>
#include <vector>

#include "test/schedulers/reference_behaviors.hpp"
#include "throng/actors/context.hpp"

// The interpreter's state, and the context through which a handler changes it.

namespace throng::test::reference {

using any_content = std::variant<ping, pong, no_reply, down>;

struct letter : header {
  any_content content;
};

struct timeouts {
  bool period_runs = true;
  std::optional<std::uint64_t> due;
  std::optional<std::uint64_t> silence;
  std::optional<std::uint64_t> idle_due;
};

struct actor {
  address at;
  player state;
  bool alive = true;
  /// The step in which its behavior began.
  std::uint64_t began = 0;
  timeouts timers = {};
  std::vector<letter> waiting = {};
  std::vector<promise> debts = {};
  std::set<address> watchers = {};
  std::set<address> watched = {};
};

struct watch_call {
  address watcher;
  address target;
  bool starts = false;
};

struct world {
  const program& code;
  const addresses_by_name& addresses;
  const std::map<address, detail::block_id>& migrant_blocks;
  std::uint64_t now = 0;
  std::uint64_t last_id = 0;
  /// The dead stay, for their traces.
  std::map<address, actor> actors = {};
  std::vector<actor> newborns = {};
  /// Those who are a block of their own from the next step on.
  std::set<address> migrants = {};
  std::set<address> leaving = {};
  std::vector<watch_call> watch_calls = {};
  /// By the step it is due. Blocks take their turns in order, so appending gives `fifo`.
  std::map<std::uint64_t, std::vector<letter>> mail = {};
  throng::totals totals = {};

  void post(header head, const any_content& content, steps delay = steps{1}) {
    head.time = after(delay);
    mail[head.time].push_back({head, content});
  }

  address spawn(const player& state) {
    // An unknown name means the runs have parted already, and the traces will show where.
    const auto found = addresses.find(state.me.name);
    const address at = found == addresses.end() ? address{state.me.name} : found->second;
    newborns.push_back({at, state});
    return at;
  }

  std::uint64_t after(steps delay) const { return now + static_cast<std::uint64_t>(delay.count); }
};

/// As much of `throng::context` as the programs use.
struct reference_context {
  world& all;
  actor& me;
  bool answered = false;
  bool killed = false;
  std::optional<player> next = {};

  throng::address address() const { return me.at; }
  std::uint64_t now() const { return all.now; }
  template <class T>
  const T& shared() const {
    return all.code;
  }

  message_id send(throng::address to, const any_content& content, auto... delay) {
    return post(to, false, {}, content, delay...);
  }
  message_id request(throng::address to, const any_content& content, auto... delay) {
    return post(to, true, {}, content, delay...);
  }
  message_id reply(const header& to, const any_content& content, auto... delay) {
    answered = true;
    return post(to.sender, false, to.id, content, delay...);
  }
  message_id reply_request(const header& to, const any_content& content, auto... delay) {
    answered = true;
    return post(to.sender, true, to.id, content, delay...);
  }
  message_id reply(const promise& to, const any_content& content, auto... delay) {
    std::erase(me.debts, to);
    return post(to.asker, false, to.request, content, delay...);
  }
  promise defer(const header& mail) {
    answered = true;
    if (mail.needs_reply) me.debts.push_back({mail.sender, mail.id});
    return {mail.sender, mail.id};
  }

  // The interpreter forgets nobody, so it needs no ledger.
  void send(throng::address, const birth&) {}
  void send(throng::address, const last_words&) {}
  void send(throng::address, const postcard&) {}

  template <class Behavior>
  throng::address spawn_placed(placement, const Behavior& state) {
    return all.spawn(state);
  }
  template <class Behavior>
  throng::address spawn_on(std::uint32_t, const Behavior& state) {
    return all.spawn(state);
  }
  void migrate(std::uint32_t) { all.leaving.insert(me.at); }
  template <class Behavior>
  void become(const Behavior& state) {
    next = state;
    me.timers = {};
  }
  void kill() { killed = true; }

  void set_timeout(steps delay) {
    me.timers.due = all.after(delay);
    me.timers.period_runs = true;
  }
  void cancel_timeout() {
    me.timers.due.reset();
    me.timers.period_runs = false;
  }
  void set_idle_timeout(steps silence) {
    me.timers.silence = silence.count;
    me.timers.idle_due = all.after(silence);
  }
  void cancel_idle_timeout() { me.timers.silence = me.timers.idle_due = std::nullopt; }

  void watch(throng::address target) {
    if (me.watched.insert(target).second) all.watch_calls.push_back({me.at, target, true});
  }
  void unwatch(throng::address target) {
    if (me.watched.erase(target) != 0) all.watch_calls.push_back({me.at, target, false});
  }

  message_id post(throng::address to, bool needs_reply, message_id in_reply_to,
                  const any_content& content, auto... delay) {
    const message_id id{0, ++all.last_id};
    all.post({id, me.at, to, 0, needs_reply, in_reply_to}, content, delay...);
    return id;
  }
};

}  // namespace throng::test::reference
