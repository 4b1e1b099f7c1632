// A whole model in one file, for the compile-time target.

#include <throng/throng.hpp>

using namespace throng;

struct living {
  THRONG_STATE(living)
};

struct cell : behavior {
  bool alive = false;
  std::uint8_t seen = 0;
  THRONG_STATE(cell, alive, seen)
  static constexpr steps period{1};

  void initialize(context& self) { settle(self, self.random().chance(0.5)); }
  void timeout(context& self) { settle(self, (seen | alive) == 3); }
  void count(context&, const message<living>&) { ++seen; }
  static constexpr auto cases() { return std::tuple{on<living>().then<&cell::count>()}; }

  void settle(context& self, bool lives) {
    alive = lives;
    seen = 0;
    if (alive) self.send(neighbors, living{});
  }
};

void life(model& m) {
  const auto size = m.parameter("size", extent{1024, 1024}, "the board");
  const auto cells = m.spawn_grid<cell>(torus{size}, moore);
  m.result("population", [=] { return cells.sum(&cell::alive); });
  m.default_steps(100);
}

int main(int argc, char** argv) { return run(life, argc, argv); }
