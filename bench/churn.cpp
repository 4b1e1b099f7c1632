// Constant births and deaths at a constant population, for bench/soak.

#include <chrono>
#include <cstdint>
#include <string>
#include <tuple>

#include <throng/throng.hpp>

using namespace throng;

namespace {

/// A request, whose reply names someone who is soon to die.
struct greeting {
  std::string text;
  THRONG_STATE(greeting, text)
};

struct introduction {
  address other;
  THRONG_STATE(introduction, other)
};

/// No case takes it, so it waits until its receiver dies.
struct junk {
  THRONG_STATE(junk)
};

steps any_span(auto& self) { return steps{self.random().between(2, 20)}; }

/// Leaves a watch, a request and delayed mail with someone who may die first, or may have died.
void pester(auto& self, address other) {
  self.watch(other);
  self.request(other, greeting{std::string(self.random().below(100U), 'z')}, any_span(self));
  self.send(other, junk{}, any_span(self));
}

template <class Actor>
constexpr auto ignores_notices() {
  constexpr auto ignore = [](Actor&, auto&, const auto&) {};
  return std::tuple{on<no_reply>().then(ignore), on<down>().then(ignore)};
}

/// Its hive replaces it, unless it is of a dynasty, which replaces itself.
struct mayfly : behavior {
  address hive;
  std::uint64_t ancestors = 0;
  bool is_of_dynasty = false;
  THRONG_STATE(mayfly, hive, ancestors, is_of_dynasty)

  void initialize(context& self) const {
    self.set_timeout(any_span(self));
    self.set_idle_timeout(any_span(self));
    self.watch(hive);
    self.request(hive, greeting{});
  }
  void idle(context& self) const {
    if (self.random().chance(0.1)) self.migrate(self.random().below(3U));
  }
  void timeout(context& self) const {
    if (is_of_dynasty) bear(self, {{}, hive, ancestors + 1, true});
    self.kill();
  }
  void meet(context& self, const message<introduction>& mail) const { pester(self, mail->other); }
  void put_off(context& self, const message<greeting>& mail) const {
    std::ignore = self.defer(mail);
  }

  static address bear(context& self, const mayfly& young) {
    const std::uint32_t choice = self.random().below(100U);
    if (choice < 3) return self.spawn_on<mayfly>(choice, young);
    return self.spawn_placed<mayfly>(choice < 5 ? placement::apart : placement::near, young);
  }
  static constexpr auto cases() {
    return std::tuple_cat(std::tuple{on<introduction>().then<&mayfly::meet>(),
                                     on<greeting>().then<&mayfly::put_off>()},
                          ignores_notices<mayfly>());
  }
};

struct hive : behavior {
  std::uint64_t births = 0;
  address latest_caller;
  THRONG_STATE(hive, births, latest_caller)
  static constexpr steps period{50};

  void initialize(context& self) {
    for (int left = 200; left != 0; --left) replace(self);
    for (int left = 10; left != 0; --left) self.spawn<mayfly>(self.address(), 0U, true);
  }
  void timeout(context& self) const {
    if (self.random().chance(0.1)) self.migrate(self.random().below(3U));
  }
  void replace(context& self) {
    self.watch(mayfly::bear(self, {{}, self.address()}));
    ++births;
  }
  void mourn(context& self, const message<down>& /*mail*/) { replace(self); }
  void introduce(context& self, const message<greeting>& mail) {
    self.reply(mail, introduction{std::exchange(latest_caller, mail.sender)});
  }

  static constexpr auto cases() {
    return std::tuple{on<down>().then<&hive::mourn>(), on<greeting>().then<&hive::introduce>()};
  }
};

struct meadow : place {
  address latest_visitor;
  THRONG_STATE(meadow, latest_visitor)
};

struct beetle : agent<meadow> {
  std::uint64_t ancestors = 0;
  THRONG_STATE(beetle, ancestors)

  void initialize(agent_context<meadow>& self) const { self.set_timeout(any_span(self)); }
  void timeout(agent_context<meadow>& self) const {
    self.spawn_at<beetle>(self.random().pick(self.neighbors(moore)), ancestors + 1);
    self.kill();
  }
  void roam(agent_context<meadow>& self) const {
    const address other = std::exchange(self.here().latest_visitor, self.address());
    if (self.random().chance(0.2)) pester(self, other);
    self.migrate(self.random().pick(self.neighbors(moore(3))));
  }
  void answer(agent_context<meadow>& self, const message<greeting>& mail) const {
    self.reply(mail, junk{});
  }

  static constexpr auto cases() {
    return std::tuple_cat(std::tuple{on<greeting>().then<&beetle::answer>()},
                          ignores_notices<beetle>());
  }
};

using wall_clock = std::chrono::steady_clock;

/// One actor reads the time, so that all spaces stop after the same step.
struct timekeeper : behavior {
  bool is_time_up = false;
  THRONG_STATE(timekeeper, is_time_up)
  static constexpr steps period{1};

  void timeout(context& self) {
    is_time_up = wall_clock::now() >= self.shared<wall_clock::time_point>();
  }
};

void churn(model& m) {
  const std::chrono::seconds length{m.parameter("seconds", 60, "of wall time to run for")};
  m.share(wall_clock::now() + length);
  m.spawn_on<timekeeper>(0);
  m.stop_when(
      [keepers = m.actors<timekeeper>()] { return keepers.sum(&timekeeper::is_time_up) != 0; });

  m.spawn_many<hive>(12, per_block{1});
  m.result("actor_births", [hives = m.actors<hive>(), mayflies = m.actors<mayfly>()] {
    return hives.sum(&hive::births) + mayflies.sum(&mayfly::ancestors);
  });

  const auto land = m.places<meadow>(torus{64, 64}, activation::parallel, per_block{256});
  const auto beetles = m.agents<beetle>(land, scattered(2500));
  m.each_step([=] { beetles.call_all<&beetle::roam>(); });
  m.result("agent_births", [=] { return beetles.sum(&beetle::ancestors); });
}

}  // namespace

int main(int argc, char** argv) { return run(churn, argc, argv); }
