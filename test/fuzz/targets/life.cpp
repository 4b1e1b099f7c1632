// A Life pattern in any format, with its rule.

#include "test/fuzz/target.hpp"
#include "throng/io/life_pattern.hpp"

namespace throng::test {
namespace {

std::uint64_t count_alive(const life_pattern& pattern) {
  std::uint64_t alive = 0;
  for (int y = 0; y < pattern.size().height; ++y) {
    for (int x = 0; x < pattern.size().width; ++x) alive += pattern.alive({x, y}) ? 1U : 0U;
  }
  return alive;
}

const bool life = add_fuzz_target([](std::string_view input) {
  const life_pattern pattern = parse_life_pattern(input);
  if (pattern.rule) expect(life_rule::parse(pattern.rule->text()) == pattern.rule);
  expect(count_alive(pattern.centered_on({12, 9})) == pattern.population());
});

}  // namespace
}  // namespace throng::test
