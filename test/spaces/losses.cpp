// Under the real clock, what the others make of a lost space, however badly the loss is timed.

#include <atomic>
#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include <doctest/doctest.h>

#include "test/engine/runs.hpp"
#include "test/spaces/in_spaces.hpp"
#include "throng/throng.hpp"

namespace throng::test {
namespace {

using namespace std::chrono_literals;

/// The links of the space that will be lost. A cut starts as silence, and is noticed later.
class doomed final : public network {
public:
  explicit doomed(std::shared_ptr<network> links) : links_(std::move(links)) {}

  void muffle(unsigned peer) { muffled_ = peer; }
  void cut_all() {
    for (unsigned peer = 0; peer + 1 != size(); ++peer) drop(peer);
  }
  /// Only this end notices, until it closes.
  void lose(unsigned peer) {
    muffle(peer);
    is_loss_due_ = true;
    interrupt();
  }

  unsigned rank() const override { return links_->rank(); }
  unsigned size() const override { return links_->size(); }
  std::string name_of(unsigned space) const override { return links_->name_of(space); }
  void send(unsigned peer, std::string frame) override {
    if (peer != muffled_) links_->send(peer, std::move(frame));
  }
  void throttle() override {}
  event receive() override {
    return is_loss_due_.exchange(false) ? event{event::lost, muffled_, "silence"}
                                        : links_->receive();
  }
  void interrupt() override { links_->interrupt(); }
  void drop(unsigned peer) override { links_->drop(peer); }

private:
  std::shared_ptr<network> links_;
  std::atomic<unsigned> muffled_ = settings::max_spaces;
  std::atomic<bool> is_loss_due_ = false;
};

const address last_space = space_address(2);

using deed = std::function<void(context&)>;

/// Does its deeds, one every 20 ms, and counts what it hears.
struct player : behavior {
  std::size_t role = 0;
  std::size_t done = 0;
  std::int64_t downs = 0;
  std::int64_t answers = 0;
  THRONG_STATE(player, role, done, downs, answers)

  void initialize(context& self) { timeout(self); }
  void timeout(context& self) {
    const auto& deeds = self.shared<std::vector<std::vector<deed>>>()[role];
    if (done + 1 < deeds.size()) self.set_timeout(steps{200});
    if (done < deeds.size()) deeds[done++](self);
  }
  void mourn(context&, const message<down>&) { ++downs; }
  void count(context&, const message<anything>&) { ++answers; }
  static constexpr auto cases() {
    return std::tuple{on<down>().then<&player::mourn>(),
                      on<anything>(where(&header::in_reply_to, !is_null())).then<&player::count>()};
  }
};

struct hopper : behavior {
  THRONG_STATE(hopper)
  static constexpr steps period{1};

  void initialize(context& self) const { self.watch(last_space); }
  void timeout(context& self) const { self.migrate(1 - self.space()); }
  void rest(context& self, const message<down>&) const { self.kill(); }
  static constexpr auto cases() { return std::tuple{on<down>().then<&hopper::rest>()}; }
};

/// Passes every request on.
struct broker : behavior {
  address next;
  THRONG_STATE(broker, next)

  void pass_on(context& self, const message<services::done>& mail) const {
    self.forward(next, mail);
  }
  static constexpr auto cases() {
    return std::tuple{on<services::done>().then<&broker::pass_on>()};
  }
};

struct toll {
  std::int64_t actors;
  std::int64_t downs;
  std::int64_t answers;
  bool operator==(const toll&) const = default;
};

/// Three spaces, whose last is doomed.
struct lossy_job {
  explicit lossy_job(std::uint64_t seed = 0) : networks(jittery_networks(3, seed)) {
    const auto wrapped = std::make_shared<doomed>(networks[2]);
    networks[2] = wrapped;
    victim = wrapped.get();
  }

  /// Space 0's, which must not fail.
  toll run(const std::vector<std::vector<deed>>& roles, const model_function& cast) {
    toll found{};
    const auto build = [&](model& m) {
      m.share(roles);
      cast(m);
      m.result("downs", [all = m.actors<player>()] { return all.sum(&player::downs); });
      m.result("answers", [all = m.actors<player>()] { return all.sum(&player::answers); });
    };
    const settings options{.threads = 1, .clock = clock_kind::real, .step_seconds = 1e-4};
    const auto texts = in_spaces(std::move(networks), options, [&](settings mine) {
      const bool is_first = mine.links->rank() == 0;
      return text_thrown<run_error>([&] {
        simulation job{build, std::move(mine)};
        job.run_until_quiet();
        const toll ours{static_cast<std::int64_t>(job.totals().actors), whole_result(job, "downs"),
                        whole_result(job, "answers")};
        if (is_first) found = ours;
      });
    });
    CHECK(texts[0] == "nothing was thrown");
    return found;
  }

  std::vector<std::shared_ptr<network>> networks;
  /// For actors in that space, which cannot outlive it.
  doomed* victim;
  const deed die = [this](context&) { victim->cut_all(); };
};

void pass(context& /*self*/) {}
void watch_last(context& self) { self.watch(last_space); }

}  // namespace

TEST_CASE("a lost migrant does not take its home block with it") {
  lossy_job job;
  const deed leave = [](context& self) { self.migrate(2); };
  const deed die_there = [&](context& self) {
    if (self.space() == 2) job.die(self);
  };
  std::vector<deed> wanderer(20, die_there);
  wanderer[0] = leave;
  const toll end = job.run({wanderer, {watch_last}}, [](model& m) {
    m.spawn_many<player>(10,
                         [](std::uint64_t i, const population&) { return make<player>(i != 0); });
  });
  CHECK(end == toll{9, 9, 0});
}

TEST_CASE("a space that finds itself cut off from space 0 does not end the others") {
  lossy_job job;
  const deed lose_first = [&](context&) { job.victim->lose(0); };
  const toll end = job.run({{watch_last}, {pass, lose_first}}, [](model& m) {
    m.spawn_on<player>(1, 0U);
    m.spawn_on<player>(2, 1U);
  });
  CHECK(end == toll{1, 1, 0});
}

TEST_CASE("the watcher of a migrant hears of a death whose news was lost with its space") {
  lossy_job job;
  const deed die_unheard = [&](context& self) {
    if (self.space() != 2) return;
    job.victim->muffle(1);
    self.kill();
  };
  std::atomic<address> migrant;
  const deed watch_both = [&](context& self) {
    watch_last(self);
    self.watch(migrant);
  };
  const std::vector<std::vector<deed>> roles{
      {pass, [](context& self) { self.migrate(2); }, pass, pass, die_unheard},
      {watch_both},
      {pass, pass, pass, pass, pass, pass, pass, pass, job.die}};
  const toll end = job.run(roles, [&](model& m) {
    migrant = m.spawn_on<player>(0, 0U);
    m.spawn_on<player>(1, 1U);
    m.spawn_on<player>(2, 2U);
  });
  CHECK(end == toll{1, 2, 0});
}

TEST_CASE("a watcher counts though it is migrating") {
  for (std::uint64_t seed = 0; seed != 20; ++seed) {
    lossy_job job{seed};
    const toll end = job.run({{pass, job.die}}, [](model& m) {
      m.spawn_on<hopper>(0);
      m.spawn_on<player>(2, 0U);
    });
    CHECK(end == toll{0, 0, 0});
  }
}

TEST_CASE("a request that is forwarded to a lost space gets one no_reply") {
  for (const std::size_t pause : {0U, 6U}) {
    CAPTURE(pause);
    lossy_job job{pause};
    std::atomic<address> first_broker;
    std::vector<deed> asker(pause + 1, watch_last);
    asker.emplace_back([&](context& self) { self.request(first_broker.load(), services::done{}); });
    const toll end = job.run({asker, {pass, pass, pass, job.die}}, [&](model& m) {
      m.spawn_on<player>(0, 0U);
      // It has no case for the request, which waits.
      const address last = m.spawn_on<player>(2, 1U);
      first_broker = m.spawn_on<broker>(1, m.spawn_on<broker>(0, last));
    });
    CHECK(end.answers == 1);
  }
}

TEST_CASE("a request that a lost space had passed on gets one answer") {
  lossy_job job;
  const deed ask = [](context& self) {
    watch_last(self);
    self.request(last_space, services::find_name{.name = "late", .wait = true});
  };
  const deed bind = [](context& self) { self.send(space_address(0), services::bind_name{"late"}); };
  const toll end = job.run({{pass, ask, pass, pass, pass, pass, bind}, {pass, pass, pass, job.die}},
                           [](model& m) {
                             m.spawn_on<player>(0, 0U);
                             m.spawn_on<player>(2, 1U);
                           });
  CHECK(end == toll{1, 1, 1});
}

}  // namespace throng::test
