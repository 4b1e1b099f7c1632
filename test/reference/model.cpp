#include "test/reference/model.hpp"

#include <functional>

#include "test/reference/handler.hpp"

namespace throng::test::reference {
namespace {

void play(player& actor, context& self, const occasion& why) {
  actor.me.luck += self.random().bits();
  play_plain_actor(self, actor.me, actor.open, why);
}

template <class Actor, class Place, template <class> class Context>
void play(Actor& actor, Context<Place>& self, const occasion& why) {
  actor.me.luck += self.random().bits();
  papers unkept;
  papers* open = &unkept;
  if constexpr (requires { actor.open; }) open = &actor.open;
  if constexpr (std::is_same_v<Actor, Place>) {
    play_place<Place>(self, actor.me, *open, why);
  } else {
    play_agent<Place>(self, actor.me, *open, why);
  }
}

}  // namespace

void player::initialize(context& self) { play(*this, self, {trigger::initialize}); }
void player::timeout(context& self) { play(*this, self, {trigger::timeout}); }
void player::idle(context& self) { play(*this, self, {trigger::idle}); }
template <class Content>
void player::take(context& self, const message<Content>& mail) {
  play(*this, self, upon(mail, mail.content));
}

template <class Content>
void plot::take(place_context<plot>& self, const message<Content>& mail) {
  play(*this, self, upon(mail, mail.content));
}
void plot::timeout(place_context<plot>& self) { play(*this, self, {trigger::timeout}); }
void plot::idle(place_context<plot>& self) { play(*this, self, {trigger::idle}); }

template <class Place>
void bee<Place>::initialize(agent_context<Place>& self) {
  play(*this, self, {trigger::initialize});
}
template <class Place>
void bee<Place>::timeout(agent_context<Place>& self) {
  play(*this, self, {trigger::timeout});
}
template <class Place>
void bee<Place>::idle(agent_context<Place>& self) {
  play(*this, self, {trigger::idle});
}
template <class Place>
template <class Content>
void bee<Place>::take(agent_context<Place>& self, const message<Content>& mail) {
  play(*this, self, upon(mail, mail.content));
}

namespace {

/// Watches everyone, so that no exception fails the run. It sends nothing, so no player can tell.
struct ledger : behavior {
  std::uint64_t letters = 0;
  THRONG_STATE(ledger, letters)

  void enter(context& self, const message<birth>& mail) {
    ++letters;
    self.watch(mail->newborn);
  }
  void mourn(context&, const message<down>&) { ++letters; }

  static constexpr auto cases() {
    return std::tuple{on<birth>().then<&ledger::enter>(), on<down>().then<&ledger::mourn>()};
  }
};

/// What the parts of the model function hand on to each other.
struct company {
  production show;
  address ledger = {};
  std::vector<address> founders = {};
  /// Each writes down some of the survivors.
  std::vector<std::function<void()>> censuses = {};

  void count(mind survivor, point at) const {
    show.book->write(survivor, {show.code->last_step(), trigger::census, at});
  }

  template <class Actor>
  Actor inhabitant(kind role, std::uint64_t index) const {
    Actor made;
    made.me =
        founder(*show.code, role, index, founders.size(), [&](auto i) { return founders[i]; });
    made.me.ledger = ledger;
    return made;
  }
};

template <class Behavior>
void found_players(model& m, company& cast) {
  const program& code = *cast.show.code;
  const std::uint64_t first = cast.founders.size();
  const auto first_state = [&](std::uint64_t index, const population& all) {
    const auto address_of = [&](auto i) { return i < first ? cast.founders[i] : all[i - first]; };
    Behavior made;
    made.me = plain_founder(code, first + index, address_of);
    made.me.ledger = cast.ledger;
    return made;
  };
  const auto made = m.spawn_many<Behavior>(code.founders_per_kind, first_state, {code.block_size});
  for (std::uint64_t i = 0; i != made.size(); ++i) {
    cast.show.book->note_address(first + i, cast.founders.emplace_back(made[i]));
    m.send(cast.ledger, birth{made[i]});
  }
}

template <template <class> class Handle, class Actor>
Handle<Actor> enroll(company& cast, Handle<Actor> all) {
  cast.censuses.emplace_back(
      [all, &cast] { all.for_each([&](const Actor& one, point at) { cast.count(one.me, at); }); });
  return all;
}

template <class Actor, class Context>
void take_call(Actor& actor, Context& self, int sight) {
  play(actor, self, {trigger::call, sight});
}

template <class Place>
void take_exchange(Place& ground, const vicinity<std::uint64_t>& shown) {
  absorb(ground.me, shown);
}

template <class Place>
void perform(const collective_call& call, const places<Place>& land,
             const agents<mite<Place>>& mites, const std::optional<agents<bee<Place>>>& bees) {
  constexpr auto for_mite = &take_call<mite<Place>, agent_context<Place>>;
  constexpr auto for_bee = &take_call<bee<Place>, agent_context<Place>>;
  const reach limit{call.reach};
  switch (call.what) {
    case collective_call::places:
      return land.template call_all<&take_call<Place, place_context<Place>>>(limit, call.reach);
    case collective_call::mites:
      return mites.template call_all<for_mite>(limit, call.reach);
    case collective_call::mites_twice:
      return mites.template call_all<for_mite, for_mite>(limit, call.reach);
    case collective_call::bees:
      return bees->template call_all<for_bee>(limit, call.reach);
    case collective_call::mixed:
      return call_mixed(limit, mites.template turns<for_mite>(call.reach),
                        bees->template turns<for_bee>(call.reach));
    case collective_call::exchange:
      return land.template exchange_all<&Place::memory, &take_exchange<Place>>(call.around);
    default:
      return mites.manage_all();
  }
}

template <class Agent>
agents<Agent> found_agents(model& m, company& cast, const auto& land,
                           const std::vector<point>& at) {
  return enroll(cast, m.agents<Agent>(land, placed_at{at}, [&](const auto& one) {
    return cast.inhabitant<Agent>(Agent::role, one.index());
  }));
}

template <class Place>
void found_world(model& m, company& cast, const world_plan& plan) {
  const auto first_state = [&](point at) {
    return cast.inhabitant<Place>(plan.ground, std::uint32_t(at.y * plan.size.x + at.x));
  };
  const world_shape shape{bounded{plan.size.x, plan.size.y}.sides, plan.wraps};
  const auto order = plan.is_sequential ? activation::sequential : activation::parallel;
  const auto land = enroll(cast, m.places<Place>(shape, first_state, order, {plan.per_tile}));
  land.for_each(
      [&](const Place& one, point, address at) { cast.show.book->note_address(one.me.name, at); });
  const auto mites = found_agents<mite<Place>>(m, cast, land, plan.mites);
  std::optional<agents<bee<Place>>> bees;
  if (!plan.bees.empty()) bees = found_agents<bee<Place>>(m, cast, land, plan.bees);
  m.each_step([=] {
    for (const collective_call& call : plan.script) perform(call, land, mites, bees);
  });
}

void found_all(model& m, company& cast) {
  m.share(cast.show);
  cast.ledger = m.spawn<ledger>();
  found_players<plain>(m, cast);
  found_players<ticking>(m, cast);
  found_players<picky>(m, cast);
  if (const auto& plan = cast.show.code->world) {
    (plan->ground == kind::plot ? found_world<plot> : found_world<meadow>)(m, cast, *plan);
  }
  const std::vector<address>& founders = cast.founders;
  for (std::size_t i = 0; i != founders.size(); ++i) {
    m.send(founders[i], ping{value_limit, founders[founders.size() - 1 - i]});
  }
  cast.censuses.emplace_back([players = m.actors<player>(), &cast] {
    players.for_each([&](address, const player& one) { cast.count(one.me, {}); });
  });
}

}  // namespace

standing simulate(const production& show, const settings& options, std::uint64_t to,
                  const std::string& folder) {
  company cast{show};
  std::optional<census<ledger>> ledgers;
  simulation run{[&](model& m) {
                   found_all(m, cast);
                   ledgers = m.actors<ledger>();
                 },
                 options};
  const std::uint64_t first_step = run.step();
  run.do_all(to - first_step);
  standing result{run.totals(), run.digest().value(), first_step, run.per_space()};
  if (to != show.code->last_step()) {
    run.write_checkpoint(folder);
    return result;
  }
  for (const auto& census : cast.censuses) census();
  // The ledger is no part of the program.
  ledgers->for_each([&](address, const ledger& book) {
    result.totals.actors -= 1;
    result.totals.messages -= book.letters;
  });
  return result;
}

}  // namespace throng::test::reference
