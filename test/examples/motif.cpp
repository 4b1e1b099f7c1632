#include <array>
#include <filesystem>
#include <map>
#include <set>

#include "test/examples/graph_runs.hpp"

namespace throng::test {
namespace {

const std::string motif_data = THRONG_SHARED_DATA "/motifs/";

std::map<std::string, std::int64_t> motif_counts(const std::vector<argument>& given,
                                                 settings options = {}, unsigned spaces = 1) {
  options.arguments = given;
  const auto found = in_spaces(spaces, options, [](settings mine) {
    simulation run{examples::motif, std::move(mine)};
    run.run_until_quiet();
    return std::get<named_counts>(run.results().back().second);
  });
  return {found.front().begin(), found.front().end()};
}

}  // namespace

TEST_CASE("motif finds each class as often as igraph does" *
          doctest::skip(!std::filesystem::exists(motif_data))) {
  std::map<std::array<std::string, 3>, std::map<std::string, std::int64_t>> searches;
  for (const auto& row : known_answers(motif_data + "expected.tsv")) {
    searches[{row.at("file"), row.at("mode"), row.at("size")}][row.at("canonical_id")] =
        std::stoll(row.at("count"));
  }
  CHECK(searches.size() == 15);
  for (const auto& [search, expected] : searches) {
    const std::vector<argument> given{
        {"graph", motif_data + search[0]}, {search[1], "true"}, {"motif-size", search[2]}};
    INFO(search[0], ", ", search[1], ", ", search[2]);
    CHECK(motif_counts(given) == expected);
    CHECK(motif_counts(given, {.threads = 1, .max_memory = 16 << 20}, 3) == expected);
  }
}

TEST_CASE("motif counts a grid of many blocks, whoever has to wait") {
  constexpr std::int64_t width = 90;
  constexpr std::int64_t height = 60;
  const auto places = [](std::int64_t across, std::int64_t down) {
    return (width - across + 1) * (height - down + 1);
  };
  // The tetrominoes: the O is a cycle, the T a star, and I, L and S are paths.
  const std::int64_t flat_or_upright = places(3, 2) + places(2, 3);
  const std::multiset<std::int64_t> expected{0,
                                             0,
                                             0,
                                             places(2, 2),
                                             2 * flat_or_upright,
                                             6 * flat_or_upright + places(4, 1) + places(1, 4)};
  for (const settings& options : {settings{}, {.max_live = 5, .parking = parking_kind::admit}}) {
    std::multiset<std::int64_t> found;
    for (const auto& each : motif_counts({{"graph", "grid:90x60"}}, options, 2))
      found.insert(each.second);
    CHECK(found == expected);
  }
}

}  // namespace throng::test
