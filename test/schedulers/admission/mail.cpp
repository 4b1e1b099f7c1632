// What becomes of the mail, watchers, timeouts and place of one who waits.

#include <cstdint>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "test/schedulers/admission/admitting.hpp"
#include "test/spaces/checkpoints/legs.hpp"
#include "test/support/scratch_folder.hpp"

namespace throng::test {
namespace {

struct serial {
  std::int64_t number = 0;
  THRONG_STATE(serial, number)
};

/// Writes `STEP:WHAT` in its diary for each event, and dies of a negative serial.
template <class Base, class Context>
struct diarist : Base {
  std::string diary;
  THRONG_STATE(diarist, diary)

  void note(Context& self, const std::string& what) {
    diary += std::to_string(self.now()) + ':' + what + ' ';
  }
  void read(Context& self, const message<serial>& mail) {
    if (mail->number >= 0) return note(self, std::to_string(mail->number));
    if constexpr (requires { self.kill(); }) self.kill();
  }
  void mourn(Context& self, const message<down>& /*mail*/) { note(self, "down"); }
  void timeout(Context& self) { note(self, "timeout"); }
  static constexpr auto cases() {
    return std::tuple{on<serial>().template then<&diarist::read>(),
                      on<down>().template then<&diarist::mourn>()};
  }
};

struct stall : diarist<place, place_context<stall>> {
  THRONG_EXTENDS(stall, diarist)
  static constexpr int max_agents = 1;
};

using lodger = diarist<agent<stall>, agent_context<stall>>;
using penpal = diarist<behavior, context>;

struct traveller : penpal {
  THRONG_EXTENDS(traveller, penpal)

  void initialize(context& self) const {
    self.set_timeout(steps{2});
    self.migrate(1);
  }
};

/// Sends one who waits a serial in each of the first steps. Its room is free after step 5.
void correspond(model& m, address waiter, address occupant) {
  m.send(occupant, serial{-1}, steps{5});
  m.each_step([&m, waiter] {
    if (m.now() <= 7) m.send(waiter, serial{static_cast<std::int64_t>(m.now())});
  });
}

/// A reader comes with its address or its position.
std::string diary_of(const auto& told) {
  if constexpr (requires { told.diary; }) return told.diary;
  return "";
}

void observe_diaries(model& m, const auto& readers) {
  m.result("diary", [=] {
    std::string all;
    readers.for_each([&](const auto&... told) { ((all += diary_of(told)), ...); });
    return all;
  });
}

std::string diary_after(const model_function& build, unsigned spaces, std::uint64_t last) {
  settings options = admitting(1);
  options.verify = true;
  const standing end = run_leg(build, options, {.to = last, .spaces = spaces});
  CHECK(end.counts.dead_letters == 0);
  CHECK(end.counts.waiting == 0);
  return std::get<std::string>(end.results.front().second);
}

TEST_CASE("a newborn that waits gets its mail in order when it enters") {
  const auto build = [](model& m) {
    const address occupant = m.spawn<penpal>();
    correspond(m, m.spawn<penpal>(), occupant);
    observe_diaries(m, m.actors<penpal>());
  };
  CHECK(diary_after(build, 1, 9) == "6:1 6:2 6:3 6:4 6:5 7:6 8:7 ");
}

TEST_CASE("a migrant that waits keeps its mail and its timeout") {
  const auto build = [](model& m) {
    const address occupant = m.spawn_on<penpal>(1);
    correspond(m, m.spawn_on<traveller>(0), occupant);
    observe_diaries(m, m.actors<penpal>());
  };
  CHECK(diary_after(build, 2, 9) == "6:1 6:2 6:3 6:4 6:5 6:timeout 7:6 8:7 ");
}

/// Two tiles, in two spaces if there are as many. Returns the places, and the agents with their
/// ids.
auto lay_stalls(model& m, std::vector<point> positions) {
  const auto land = m.places<stall>(bounded{1, 8}, per_block{4});
  const auto lodgers = m.agents<lodger>(land, placed_at(std::move(positions)));
  return std::pair{land, lodgers};
}

address id_at(const agents<lodger>& lodgers, point where) {
  const auto id_if_there = [=](lodger&, agent_context<stall>& self) {
    return self.position() == where ? self.address().bits : 0;
  };
  return {lodgers.reduce_all(std::uint64_t{0}, std::plus{}, id_if_there)};
}

TEST_CASE("an agent from another space that waits keeps its mail and its timeout") {
  const auto build = [](model& m) {
    const auto lodgers = lay_stalls(m, {{0, 0}, {0, 7}}).second;
    correspond(m, id_at(lodgers, {0, 0}), id_at(lodgers, {0, 7}));
    lodgers.call_all([](lodger&, agent_context<stall>& self) {
      if (self.position().y != 0) return;
      self.set_timeout(steps{2});
      self.migrate(point{0, 4});
    });
    observe_diaries(m, lodgers);
  };
  CHECK(diary_after(build, 2, 9) == "6:1 6:2 6:3 6:4 6:5 6:timeout 7:6 8:7 ");
}

TEST_CASE("a watcher does not take one who waits for dead") {
  const auto build = [](model& m) {
    const auto [land, lodgers] = lay_stalls(m, {{0, 0}});
    m.send(id_at(lodgers, {0, 0}), serial{-1}, steps{5});
    land.call_all([](stall&, place_context<stall>& self) {
      if (self.position() != point{0, 1}) return;
      for (const address newborn : {self.spawn<lodger>(), self.spawn<penpal>()}) {
        self.watch(newborn);
        self.send(newborn, serial{-1});
      }
    });
    observe_diaries(m, land);
  };
  // The first has room after step 5 and dies in step 6, and the other a step later.
  CHECK(diary_after(build, 1, 9) == "7:down 8:down ");
}

TEST_CASE("an agent whose place has filled waits on, and lets others pass") {
  const auto start = [](bool is_vacated) {
    const auto build = [=](model& m) {
      const auto lodgers = lay_stalls(m, {{0, 0}, {0, 0}, {0, 1}}).second;
      if (is_vacated) m.send(id_at(lodgers, {0, 0}), serial{-1}, steps{5});
      m.result("active", [=] { return lodgers.count(); });
    };
    return simulation{build, admitting(3)};
  };
  simulation run = start(true);
  run.do_all(4);
  CHECK(whole_result(run, "active") == 2);
  CHECK(run.totals().actors == 8 + 3);
  run.run_until_quiet();
  CHECK(whole_result(run, "active") == 2);
  CHECK(run.totals().actors == 8 + 2);
  CHECK(complaint<run_error>([&] { start(false).run_until_quiet(); }) ==
        doctest::Contains("1 wait to be admitted"));
}

struct booth : place {
  THRONG_STATE(booth)
  static constexpr int max_agents = 1;
  static constexpr steps period{9};

  void timeout(place_context<booth>& /*self*/) const {}
};

struct caller : agent<booth> {
  THRONG_STATE(caller)
};

TEST_CASE("a checkpoint remembers that all who wait have found their places full") {
  const auto build = [](model& m) {
    m.agents<caller>(m.places<booth>(bounded{1, 8}), placed_at(std::vector<point>(2)));
  };
  const scratch_folder folder;
  settings options = admitting(3);
  simulation first{build, options};
  first.do_all(4);
  first.write_checkpoint(folder.path());
  options.resume = folder.path();
  CHECK(first.next_step() == 9);
  CHECK(simulation{build, options}.next_step() == 9);
}

}  // namespace
}  // namespace throng::test
