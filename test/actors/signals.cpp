#include <cstdint>
#include <vector>

#include <doctest/doctest.h>

#include "throng/throng.hpp"

namespace throng::test {
namespace {

struct spike {
  THRONG_STATE(spike)
};

struct pulse {
  int number = 0;
  THRONG_STATE(pulse, number)
};

/// Sends spikes, which a sweep holds back to post together, among mail that leaves at once.
struct neuron : behavior {
  std::vector<message_id> sent;
  std::vector<message_id> heard;
  THRONG_STATE(neuron, sent, heard)

  void initialize(context& self) {
    for (int left = self.random().below(5); left != 0; --left) {
      const bool is_spike = self.random().chance(0.7);
      sent.push_back(is_spike ? self.send(neighbors, spike{}) : self.send(neighbors, pulse{}));
    }
  }

  void hear(context& self, const message<anything>& mail) {
    if (mail.sender == self.address_at({-1, 0})) heard.push_back(mail.id);
  }
  static constexpr auto cases() { return std::tuple{on<anything>().then<&neuron::hear>()}; }
};

}  // namespace

TEST_CASE("multicasts without content keep their ids and their place among other mail") {
  constexpr std::int32_t width = 40;
  std::optional<grid<neuron>> neurons;
  simulation run{[&](model& m) { neurons = m.spawn_grid<neuron>(torus{width, 30}, moore); }};
  run.do_all(1);

  std::vector<neuron> all;
  neurons->for_each([&](address, const neuron& each) { all.push_back(each); });
  for (std::size_t index = 0; index != all.size(); ++index) {
    const std::size_t left = index % width == 0 ? index + width - 1 : index - 1;
    REQUIRE(all[index].heard == all[left].sent);
  }
  CHECK(run.totals().messages > all.size());
}

}  // namespace throng::test
