// Much mail for one actor: from a crowd all at once, or from a planner a step apart.

#include <array>

#include <throng/throng.hpp>

using namespace throng;

namespace {

struct note {
  std::array<std::uint64_t, 8> words = {};
  THRONG_STATE(note, words)
};

struct clerk : behavior {
  std::uint64_t notes = 0;
  THRONG_STATE(clerk, notes)

  void file(context& /*self*/, const message<note>& /*mail*/) { ++notes; }
  static constexpr auto cases() { return std::tuple{on<note>().then<&clerk::file>()}; }
};

struct office {
  address desk;
  std::uint64_t delay;
  std::uint64_t days;
};

struct sender : behavior {
  THRONG_STATE(sender)

  void initialize(context& self) const {
    const auto& [desk, delay, days] = self.shared<office>();
    for (std::uint64_t day = 0; day != days; ++day) self.send(desk, note{}, steps{delay + day});
  }
};

void mail_pile(model& m) {
  m.share(office{m.spawn<clerk>(),
                 m.parameter<std::uint64_t>("delay", 1, "of each sender's first note"),
                 m.parameter<std::uint64_t>("days", 1, "on which each has a note due")});
  m.spawn_many<sender>(m.parameter<std::uint64_t>("senders", 3'000'000, "how many send"));
  m.result("notes", [all = m.actors<clerk>()] { return all.sum(&clerk::notes); });
}

}  // namespace

int main(int argc, char** argv) { return run(mail_pile, argc, argv); }
