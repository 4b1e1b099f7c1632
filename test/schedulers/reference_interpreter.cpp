#include "test/schedulers/reference_interpreter.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <variant>

#include "test/schedulers/reference_actions.hpp"
#include "test/schedulers/reference_world.hpp"

namespace throng::test::reference {
namespace {

/// The cases of the three behaviors, said again without patterns.
bool matches(const player& state, const letter& mail) {
  if (const auto* note = std::get_if<ping>(&mail.content)) {
    return state.role == kind::plain || note->value > (state.role == kind::picky ? state.bar : 30);
  }
  if (std::holds_alternative<pong>(mail.content)) return state.role != kind::plain;
  if (std::holds_alternative<down>(mail.content)) return state.role != kind::ticking;
  return state.role != kind::picky;
}

void refuse(world& all, address receiver, promise request, bool died) {
  all.post({{}, receiver, request.asker, 0, false, request.request}, no_reply{died});
}

void drop(world& all, const letter& mail) {
  ++all.totals.dead_letters;
  if (mail.needs_reply) refuse(all, mail.receiver, {mail.sender, mail.id}, true);
}

void send_down(world& all, address dead, address watcher, bool failed) {
  all.post({{}, dead, watcher, 0, false, {}}, down{failed, {}});
}

void die(world& all, actor& one, bool failed) {
  one.alive = false;
  all.totals.failures += failed;
  std::ranges::sort(one.debts);
  for (const promise& debt : one.debts) refuse(all, one.at, debt, true);
  for (const letter& mail : std::exchange(one.waiting, {})) drop(all, mail);
  for (const address watcher : one.watchers) send_down(all, one.at, watcher, failed);
  // Its own watches end as by `unwatch`, which spares later deaths a dead letter.
  for (const address target : one.watched) all.watch_calls.push_back({one.at, target, false});
}

/// Runs a handler and the changes that it asks for. True if waiting mail is to be offered again.
bool handle(world& all, actor& one, const std::variant<trigger, letter>& cause) {
  const letter* mail = std::get_if<letter>(&cause);
  reference_context self{all, one};
  bool failed = false;
  try {
    if (mail == nullptr) {
      play(self, one.state, std::get<trigger>(cause));
    } else {
      if (one.timers.silence) one.timers.idle_due = all.now + *one.timers.silence;
      const auto take = [&]<class Content>(const Content& content) {
        message<Content> typed;
        static_cast<header&>(typed) = *mail;
        typed.content = content;
        play(self, one.state, typed);
      };
      std::visit(take, mail->content);
    }
  } catch (const std::domain_error&) {
    failed = true;
  }

  const bool dies = failed || self.killed;
  if (mail != nullptr && mail->needs_reply && !self.answered) {
    refuse(all, one.at, {mail->sender, mail->id}, dies);
  }
  if (dies) {
    die(all, one, failed);
  } else if (self.next) {
    one.state = *self.next;
    one.began = all.now;
    handle(all, one, trigger::initialize);
  }
  return self.next || one.state.role == kind::picky;
}

void react(world& all, actor& one, const std::variant<trigger, letter>& cause) {
  if (!handle(all, one, cause)) return;
  for (auto next = one.waiting.begin(); next != one.waiting.end();) {
    if (!matches(one.state, *next)) {
      ++next;
      continue;
    }
    const letter mail = *next;
    next = one.waiting.erase(next);
    if (handle(all, one, mail) || !one.alive) next = one.waiting.begin();
  }
}

actor* living(world& all, address at) {
  const auto found = all.actors.find(at);
  return found != all.actors.end() && found->second.alive ? &found->second : nullptr;
}

void apply(world& all, const watch_call& call) {
  if (actor* target = living(all, call.target); target == nullptr) {
    if (call.starts) send_down(all, call.target, call.watcher, false);
  } else if (call.starts) {
    target->watchers.insert(call.watcher);
  } else {
    target->watchers.erase(call.watcher);
  }
}

void deliver(world& all, const letter& mail) {
  actor* one = living(all, mail.receiver);
  if (one == nullptr) return drop(all, mail);
  if (std::holds_alternative<down>(mail.content) && one->watched.erase(mail.sender) == 0) return;
  ++all.totals.messages;
  if (!matches(one->state, mail)) return one->waiting.push_back(mail);
  react(all, *one, mail);
}

/// What one block has to do in a step.
struct turn {
  std::multimap<detail::slot_id, actor*> actors;
  std::vector<watch_call> watch_calls;
  std::vector<letter> mail;
};

void take_turn(world& all, const turn& block) {
  const auto where = [&](trigger cause, const auto& is_due) {
    for (const auto& [slot, one] : block.actors) {
      if (one->alive && is_due(*one)) react(all, *one, cause);
    }
  };
  const auto fires = [&](std::optional<std::uint64_t>& due) {
    return due == all.now && std::exchange(due, std::nullopt);
  };

  for (const watch_call& call : block.watch_calls) apply(all, call);
  where(trigger::initialize, [&](actor& one) { return one.began == all.now; });
  for (const letter& mail : block.mail) deliver(all, mail);
  where(trigger::timeout, [&](actor& one) {
    return one.state.role == kind::ticking && all.now % ticking::period.count == 0 &&
           one.began < all.now && one.timers.period_runs && !one.timers.due;
  });
  where(trigger::timeout, [&](actor& one) { return fires(one.timers.due); });
  where(trigger::idle, [&](actor& one) { return fires(one.timers.idle_due); });
}

/// A migrant that is alive as its step ends is a block of one, until it is dead and has no mail.
void settle_migrants(world& all) {
  for (const address at : std::exchange(all.leaving, {})) {
    if (living(all, at) != nullptr) all.migrants.insert(at);
  }
  std::erase_if(all.migrants, [&](address at) {
    const auto has_mail = [&](const auto& day) {
      return day.first >= all.now && std::ranges::count(day.second, at, &letter::receiver) != 0;
    };
    return living(all, at) == nullptr && std::ranges::none_of(all.mail, has_mail) &&
           std::ranges::count(all.watch_calls, at, &watch_call::target) == 0;
  });
}

void step(world& all) {
  settle_migrants(all);
  const auto block_of = [&](address at) {
    // One that sent no postcard did nothing there, so its place does not matter.
    const auto own = all.migrant_blocks.find(at);
    const bool has_own = all.migrants.contains(at) && own != all.migrant_blocks.end();
    return has_own ? own->second : detail::block_of(at);
  };
  for (actor& one : std::exchange(all.newborns, {})) {
    one.began = all.now;
    all.actors.emplace(one.at, one);
  }
  std::map<detail::block_id, turn> blocks;
  for (auto& [at, one] : all.actors) {
    if (one.alive) blocks[block_of(at)].actors.emplace(detail::slot_of(detail::seat_of(at)), &one);
  }
  for (const watch_call& call : std::exchange(all.watch_calls, {})) {
    blocks[block_of(call.target)].watch_calls.push_back(call);
  }
  for (const letter& mail : all.mail[all.now]) blocks[block_of(mail.receiver)].mail.push_back(mail);
  for (const auto& [id, block] : blocks) take_turn(all, block);
}

}  // namespace

outcome interpret(const program& code, const outcome& engine) {
  const addresses_by_name& addresses = engine.addresses;
  world all{code, addresses, engine.migrant_blocks};
  const auto address_of = [&](std::uint64_t index) { return addresses.at(index); };
  for (std::uint64_t i = 0; i != code.founders(); ++i) {
    const address at =
        all.spawn({{}, founder(code, i, address_of), kind(i / code.founders_per_kind), {}});
    all.post({{0, ++all.last_id}, {}, at, 0, false, {}},
             ping{value_limit, address_of(code.founders() - 1 - i)});
  }
  for (; all.now <= last_step; ++all.now) step(all);

  outcome result;
  result.totals = all.totals;
  for (const auto& [at, one] : all.actors) {
    result.addresses[one.state.me.name] = at;
    result.traces[at] = one.state.me.trace;
    if (one.alive) result.survivors[at] = one.state.role;
    result.totals.waiting += one.waiting.size();
  }
  result.totals.actors = result.survivors.size();
  return result;
}

}  // namespace throng::test::reference
