#pragma once

#include <cstdint>
#include <optional>

#include "test/reference/interpreter/universe.hpp"

namespace throng::test::reference {

/// As much of `throng::context` as the programs use, for the interpreter.
struct actor_context {
  universe& all;
  actor& one;
  bool answered = false;
  std::optional<player> next = {};

  throng::address address() const { return one.at; }
  std::uint64_t now() const { return all.now; }
  template <class T>
  const T& shared() const {
    return all.show;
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
    std::erase(one.debts, to);
    return post(to.asker, false, to.request, content, delay...);
  }
  promise defer(const header& mail) {
    answered = true;
    if (mail.needs_reply) one.debts.push_back({mail.sender, mail.id});
    return {mail.sender, mail.id};
  }
  /// No exception fails the interpreter's run, so it needs no ledger.
  void send(throng::address, const birth&) {}

  template <class Behavior>
  throng::address spawn(const Behavior& state) {
    return all.address_of(all.plain_newborns.emplace_back(state.me).name);
  }
  template <class Behavior>
  throng::address spawn_placed(placement, const Behavior& state) {
    return spawn(state);
  }
  template <class Behavior>
  throng::address spawn_on(std::uint32_t, const Behavior& state) {
    return spawn(state);
  }
  void migrate(std::uint32_t) { all.leaving.insert(one.at); }
  template <class Behavior>
  void become(const Behavior& state) {
    next = state;
    one.timers = {};
  }
  void kill() { one.is_killed = true; }

  void set_timeout(steps delay) {
    one.timers.due = all.after(delay);
    one.timers.period_runs = true;
  }
  void cancel_timeout() {
    one.timers.due.reset();
    one.timers.period_runs = false;
  }
  void set_idle_timeout(steps silence) {
    one.timers.silence = silence.count;
    one.timers.idle_due = all.after(silence);
  }
  void cancel_idle_timeout() { one.timers.silence = one.timers.idle_due = std::nullopt; }

  void watch(throng::address target) {
    if (one.watched.insert(target).second) note_watch(target, true);
  }
  void unwatch(throng::address target) {
    if (one.watched.erase(target) != 0) note_watch(target, false);
  }

  void note_watch(throng::address target, bool starts) {
    all.watch_calls.push_back({one.at, target, starts, all.mark});
  }

  message_id post(throng::address to, bool needs_reply, message_id in_reply_to,
                  const any_content& content, auto... delay) {
    const message_id id{0, ++all.last_id};
    all.post({id, one.at, to, 0, needs_reply, in_reply_to}, content, delay...);
    return id;
  }
};

}  // namespace throng::test::reference
