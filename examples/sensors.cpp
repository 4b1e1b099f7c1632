// Sensors on other spaces publish to a group, and a collector that keeps moving takes it all in.

#include <algorithm>
#include <map>
#include <utility>

#include "examples/models.hpp"

using namespace throng;

namespace {

struct plan {
  std::uint32_t sensors;
  std::uint64_t readings;
  std::uint64_t readings_per_move;
};

constexpr auto group = "readings";

struct reading {
  std::uint64_t number = 0;
  double celsius = 0;
  THRONG_STATE(reading, number, celsius)
};

struct listening {
  THRONG_STATE(listening)
};

struct sensor : behavior {
  std::uint64_t taken = 0;
  THRONG_STATE(sensor, taken)
  static constexpr steps period{1};

  void timeout(context& self) {
    const reading now{++taken, self.random().uniform(15, 25)};
    self.send(space_address(self.space()), services::publish{group, now});
    if (taken == self.shared<plan>().readings) self.kill();
  }
};

struct collector : behavior {
  address initiator;
  std::map<address, std::uint64_t> latest = {};
  std::uint64_t readings = 0;
  std::uint64_t out_of_order = 0;
  std::uint64_t moves = 0;
  THRONG_STATE(collector, initiator, latest, readings, out_of_order, moves)

  void initialize(context& self) const {
    self.request(space_address(self.space()), services::join_group{group});
  }

  void report(context& self, const message<services::done>&) const {
    self.send(initiator, listening{});
  }

  void collect(context& self, const message<reading>& mail) {
    const std::uint64_t before = std::exchange(latest[mail.sender], mail->number);
    if (before != 0 && mail->number != before + 1) ++out_of_order;
    if (++readings % self.shared<plan>().readings_per_move == 0) {
      self.migrate(static_cast<std::uint32_t>(++moves));
    }
  }

  static constexpr auto cases() {
    return std::tuple{on<services::done>().then<&collector::report>(),
                      on<reading>().then<&collector::collect>()};
  }
};

/// The only actor that the model function makes. It goes on to watch the other spaces.
struct initiator : behavior {
  address gatherer;
  bool has_sensors = false;
  std::uint64_t spaces_lost = 0;
  THRONG_STATE(initiator, gatherer, has_sensors, spaces_lost)

  void initialize(context& self) {
    for (std::uint32_t space = 1; space < self.space_count(); ++space) {
      self.watch(space_address(space));
    }
    start_collector(self);
  }

  void start_collector(context& self) {
    gatherer = self.spawn<collector>(self.address());
    self.watch(gatherer);
  }

  void start_sensors(context& self, const message<listening>&) {
    if (std::exchange(has_sensors, true)) return;
    const std::uint32_t others = std::max(self.space_count() - 1, 1U);
    for (std::uint32_t i = 0; i < self.shared<plan>().sensors; ++i) {
      self.spawn_on<sensor>(1 + i % others);
    }
  }

  void replace_collector(context& self, const message<down>&) { start_collector(self); }
  void count_loss(context&, const message<down>&) { ++spaces_lost; }

  static constexpr auto cases() {
    return std::tuple{on<listening>().then<&initiator::start_sensors>(),
                      on<down>(where(&header::sender, is_equal(own(&initiator::gatherer))))
                          .then<&initiator::replace_collector>(),
                      on<down>().then<&initiator::count_loss>()};
  }
};

}  // namespace

void examples::sensors(model& m) {
  m.share(
      plan{m.parameter<std::uint32_t>("sensors", 12, "sensors, on all spaces but the first"),
           m.parameter<std::uint64_t>("readings", 100, "readings of each, one a step", {.low = 1}),
           m.parameter<std::uint64_t>("move-every", 100, "readings between the collector's moves",
                                      {.low = 1})});
  m.spawn<initiator>();

  const auto collectors = m.actors<collector>();
  m.result("readings", [=] { return collectors.sum(&collector::readings); });
  m.result("out_of_order", [=] { return collectors.sum(&collector::out_of_order); });
  m.result("moves", [=] { return collectors.sum(&collector::moves); });
  m.result("spaces_lost",
           [all = m.actors<initiator>()] { return all.sum(&initiator::spaces_lost); });
}
