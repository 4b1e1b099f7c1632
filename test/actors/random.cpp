#include "throng/actors/random.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <set>
#include <stdexcept>

#include <doctest/doctest.h>

#include "test/actors/puppet.hpp"

namespace throng::test {
namespace {

constexpr int samples = 100'000;

void draw(puppet& me, context& self) { me.numbers.push_back(self.random().bits()); }

void mail_twice(puppet& /*me*/, context& self) {
  for (int i = 0; i != 2; ++i) self.send(self.address(), note{});
}

const script gambler{.start = mail_twice,
                     .hear = [](puppet& me, context& self, const auto&) { draw(me, self); }};

/// Allows five standard errors.
void check_mean(double mean, double variance, const std::function<double()>& sample) {
  double sum = 0;
  for (int i = 0; i != samples; ++i) sum += sample();
  CHECK(std::abs(sum / samples - mean) < 5 * std::sqrt(variance / samples));
}

void check_moments(double mean, double variance, double kurtosis,
                   const std::function<double()>& sample) {
  CAPTURE(mean);
  check_mean(mean, variance, sample);
  check_mean(variance, (kurtosis - 1) * variance * variance,
             [&] { return std::pow(sample() - mean, 2); });
}

template <class Draw>
void check_evenly_spread(std::size_t kinds, Draw sample) {
  std::map<decltype(sample()), int> counts;
  for (int i = 0; i != samples; ++i) ++counts[sample()];
  CHECK(counts.size() == kinds);
  const double expected = samples / static_cast<double>(kinds);
  for (const auto& each : counts) CHECK(std::abs(each.second - expected) < 5 * std::sqrt(expected));
}

TEST_CASE("draws differ between the messages, phases, steps and actors of a run") {
  script busy = gambler;
  busy.start = [](puppet& me, context& self) {
    draw(me, self);
    mail_twice(me, self);
    self.set_timeout(steps{1});
    self.set_idle_timeout(steps{1});
  };
  busy.timeout = busy.idle = draw;
  std::set<std::uint64_t> distinct;
  for (const std::uint64_t seed : {0U, 1U}) {
    const outcome end = play({busy, busy}, 5, {.seed = seed, .threads = 1});
    for (const auto& [at, actor] : end.alive) {
      distinct.insert(actor.numbers.begin(), actor.numbers.end());
    }
  }
  CHECK(distinct.size() == 2 * 2 * 5);
}

TEST_CASE("an actor draws the same wherever it is stored, whatever others do") {
  const auto expected = play({{}, gambler, {}})[1].numbers;
  REQUIRE(expected.size() == 2);

  script mover = gambler;
  mover.hear = [](puppet& me, context& self, const auto&) {
    draw(me, self);
    self.become<understudy>(me);
  };
  const script mortal{.start = [](puppet&, context& self) { self.kill(); }};
  CHECK(play({{}, mover, {}})[1].numbers == expected);
  CHECK(play({mover, mover, mover})[1].numbers == expected);
  CHECK(play({mortal, gambler, gambler})[1].numbers == expected);
  for (const settings& options :
       {settings{.verify = true}, settings{.threading = threading_kind::active}}) {
    CHECK(play_once({{}, gambler, {}}, 5, options)[1].numbers == expected);
  }
}

TEST_CASE("copies of an actor's stream share one position") {
  script copier = gambler;
  copier.hear = [](puppet& me, context& self, const auto&) {
    auto first = self.random();
    auto second = first;
    if (me.numbers.empty()) me.numbers = {first.bits(), second.bits()};
  };
  CHECK(play({copier})[0].numbers == play({gambler})[0].numbers);
}

TEST_CASE("the bits are SplitMix64's published values") {
  basic_random<std::uint64_t> from_zero{0, 0};
  CHECK(from_zero.bits() == 0xe220a8397b1dcdaf);
  CHECK(from_zero.bits() == 0x6e789e6aa1b965f4);
  CHECK(from_zero.bits() == 0x06c45d188009454f);
  basic_random<std::uint64_t> seeded{1234567, 0};
  for (const std::uint64_t expected :
       {6457827717110365317U, 3203168211198807973U, 9817491932198370423U, 4593380528125082431U}) {
    CHECK(seeded.bits() == expected);
  }
}

TEST_CASE("random_for depends on its keys and their order alone") {
  CHECK(random_for(1, 2).bits() == random_for(1U, std::int64_t{2}).bits());
  CHECK(std::set{random_for(1, 2).bits(), random_for(2, 1).bits(), random_for(1).bits(),
                 random_for(1, 2, 0).bits(), random_for(0, 1, 2).bits()}
            .size() == 5);
}

TEST_CASE("the continuous distributions have their known moments") {
  auto random = random_for(1);
  check_moments(0.5, 1.0 / 12, 1.8, [&] { return random.unit(); });
  check_moments(1, 3, 1.8, [&] { return random.uniform(-2, 4); });
  check_moments(3, 9, 9, [&] { return random.exponential(3); });
  check_moments(-5, 4, 3, [&] { return random.normal(-5, 2); });
  check_mean(0.3, 0.3 * 0.7, [&] { return random.chance(0.3); });
  check_mean(0.05, 0.05 * 0.95, [&] { return std::abs(random.normal()) > 1.959964; });
}

TEST_CASE("an exponential draw is the logarithm of a uniform one") {
  auto random = random_for(2);
  auto twin = random;
  for (int i = 0; i != 1000; ++i) {
    REQUIRE(random.exponential() ==
            doctest::Approx(-std::log(1 - twin.unit())).epsilon(1e-14).scale(0));
  }
}

TEST_CASE("the discrete distributions favor no outcome") {
  auto random = random_for(3);
  check_evenly_spread(7, [&] { return random.below(7); });
  check_evenly_spread(5, [&] { return random.between(-2, 2); });
  check_evenly_spread(3, [&] { return random.pick(std::array{'a', 'b', 'c'}); });
  check_evenly_spread(24, [&] {
    std::array cards{1, 2, 3, 4};
    random.shuffle(cards);
    return cards;
  });
  // Without rejection, a remainder would favor the lowest third and a product every third value.
  constexpr std::uint64_t third = std::uint64_t{1} << 62;
  check_evenly_spread(3, [&] { return random.below(3 * third) / third; });
  check_evenly_spread(3, [&] { return random.below(3 * third) % 3; });
}

TEST_CASE("draws reach the edges of their range and stay within it") {
  using limits = std::numeric_limits<std::int64_t>;
  auto random = random_for(4);
  const auto values = [](auto sample) {
    std::set<std::int64_t> seen;
    for (int i = 0; i != 200; ++i) seen.insert(sample());
    return std::vector(seen.begin(), seen.end());
  };
  using list = std::vector<std::int64_t>;
  CHECK(values([&] { return random.uniform(1, 1 + 0x1p-52) == 1; }) == list{1});
  CHECK(values([&] { return random.below(1); }) == list{0});
  CHECK(values([&] { return random.below(3); }) == list{0, 1, 2});
  CHECK(values([&] { return random.between(-4, -4); }) == list{-4});
  CHECK(values([&] { return random.between(-1, 1); }) == list{-1, 0, 1});
  CHECK(values([&] { return random.between(limits::max() - 1, limits::max()); }) ==
        list{limits::max() - 1, limits::max()});
  CHECK(values([&] { return random.between(limits::min(), limits::min() + 1); }) ==
        list{limits::min(), limits::min() + 1});
  CHECK(values([&] { return random.between(limits::min(), limits::max()) < 0; }) == list{0, 1});
  CHECK(values([&] { return random.chance(0); }) == list{0});
  CHECK(values([&] { return random.chance(1); }) == list{1});
}

TEST_CASE("between keeps to bounds of mixed signedness") {
  auto random = random_for(6);
  std::set<std::int64_t> seen;
  for (int i = 0; i != 200; ++i) seen.insert(random.between(-1, 1U));
  CHECK(seen == std::set<std::int64_t>{-1, 0, 1});
}

TEST_CASE("a draw from an empty range throws") {
  auto random = random_for(5);
  CHECK_THROWS_AS(random.below(0), std::invalid_argument);
  CHECK_THROWS_AS(random.below(-1), std::invalid_argument);
  CHECK_THROWS_AS(random.between(1U, -1), std::invalid_argument);
  CHECK_THROWS_AS(random.pick(std::vector<int>{}), std::invalid_argument);
}

}  // namespace
}  // namespace throng::test
