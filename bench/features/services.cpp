// Groups, names and broadcasts.

#include <string>

#include "bench/features/features.hpp"

using namespace throng;
using features::ping;

namespace {

constexpr std::uint64_t group_size = 100;

struct reader : behavior {
  std::uint64_t number = 0;
  THRONG_STATE(reader, number)

  std::string group() const { return std::to_string(number / group_size); }
  void publish(context& self) const {
    if (number % group_size == 0) self.send(space_address(0), services::publish{group(), ping{}});
  }

  void initialize(context& self) const {
    self.send(space_address(0), services::join_group{group()});
    publish(self);
  }
  void read(context& self, const message<ping>&) const { publish(self); }
  static constexpr auto cases() { return std::tuple{on<ping>().then<&reader::read>()}; }
};

struct caller : behavior {
  std::uint64_t number = 0;
  std::uint64_t work = 0;
  THRONG_STATE(caller, number, work)

  void look_up(context& self) const {
    self.request(space_address(0),
                 services::find_name{std::to_string(self.random().below(number + 1))});
  }

  void initialize(context& self) const {
    self.send(space_address(0), services::bind_name{std::to_string(number)});
    look_up(self);
  }
  void note(context& self, const message<services::holder>&) {
    ++work;
    look_up(self);
  }
  static constexpr auto cases() { return std::tuple{on<services::holder>().then<&caller::note>()}; }
};

struct listener : behavior {
  std::uint64_t heard = 0;
  THRONG_STATE(listener, heard)

  void hear(context&, const message<ping>&) { ++heard; }
  static constexpr auto cases() { return std::tuple{on<ping>().then<&listener::hear>()}; }
};

struct crier : behavior {
  THRONG_STATE(crier)
  static constexpr steps period{1};

  void timeout(context& self) const {
    self.send(space_address(0), services::broadcast{ping{}, true});
  }
};

template <class Behavior>
void spawn_numbered(model& m) {
  m.spawn_many<Behavior>(features::actor_count(m),
                         [](std::uint64_t i, const population&) { return make<Behavior>(i); });
}

}  // namespace

void features::groups(model& m) { spawn_numbered<reader>(m); }

void features::names(model& m) {
  spawn_numbered<caller>(m);
  report_work<caller>(m);
}

void features::broadcasts(model& m) {
  m.spawn_many<listener>(actor_count(m));
  m.spawn<crier>();
}
