#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "examples/layout/repulsion.hpp"
#include "test/examples/graph_runs.hpp"

namespace throng::test {
namespace {

/// In the order of the ids.
std::vector<vec2> points_in(const std::string& table) {
  REQUIRE(table.starts_with("vertex,x,y\n"));
  std::istringstream rows{table.substr(table.find('\n'))};
  std::vector<vec2> points;
  vertex_id id = 0;
  char comma = 0;
  for (vec2 at; rows >> id >> comma >> at.x >> comma >> at.y;) points.push_back(at);
  REQUIRE(rows.eof());
  return points;
}

std::vector<vec2> drawing_of(const std::string& edges, std::size_t vertices) {
  const scratch_folder folder;
  std::string ids;
  for (std::size_t id = 0; id != vertices; ++id) ids += fmt::format("{}\n", id);
  simulation run{examples::layout,
                 {.arguments = {{"graph", folder.write("edges.txt", edges)},
                                {"vertices", folder.write("vertices.txt", ids)}}}};
  run.run_until_quiet();
  run.write_outputs(folder.path());
  CHECK(folder.read("layout.png").starts_with("\x89PNG"));
  std::vector<vec2> points = points_in(folder.read("vertices.csv"));
  REQUIRE(points.size() == vertices);
  return points;
}

/// With the first side running fastest.
struct lattice_graph {
  std::vector<std::vector<std::size_t>> neighbors;
  std::vector<vec2> drawn;

  lattice_graph(std::initializer_list<std::size_t> sides, bool wraps)
      : neighbors(std::reduce(sides.begin(), sides.end(), std::size_t{1}, std::multiplies{})) {
    std::string edges;
    for (std::size_t stride = 1; const std::size_t side : sides) {
      for (std::size_t one = 0; one != neighbors.size(); ++one) {
        const bool is_first = one / stride % side == 0;
        if (is_first && !wraps) continue;
        const std::size_t other = is_first ? one + (side - 1) * stride : one - stride;
        edges += fmt::format("{} {}\n", one, other);
        neighbors[one].push_back(other);
        neighbors[other].push_back(one);
      }
      stride *= side;
    }
    drawn = drawing_of(edges, neighbors.size());
  }

  /// The share of a vertex's k neighbors that are among the k points nearest to it.
  double neighbors_kept() const {
    double kept = 0;
    double all = 0;
    for (std::size_t one = 0; one < drawn.size(); one += 7) {
      const auto distance = [&](vec2 at) { return length(at - drawn[one]); };
      std::vector<vec2> nearest(neighbors[one].size() + 1);
      std::ranges::partial_sort_copy(drawn, nearest, {}, distance, distance);
      for (const std::size_t other : neighbors[one]) {
        kept += static_cast<double>(std::ranges::count(nearest, drawn[other]));
        ++all;
      }
    }
    return kept / all;
  }
};

void check_unit_cells(std::span<const vec2> mesh, std::size_t width) {
  std::vector<double> areas;
  for (std::size_t corner = 0; corner + width < mesh.size(); ++corner) {
    if (corner % width == width - 1) continue;
    const vec2 across = mesh[corner + 1] - mesh[corner];
    const vec2 down = mesh[corner + width] - mesh[corner];
    areas.push_back(across.x * down.y - across.y * down.x);
  }
  const auto [least, most] = std::ranges::minmax(areas);
  CHECK(least * most > 0);  // No cell is turned over.
  CHECK(std::min(std::abs(least), std::abs(most)) > 0.2);
  CHECK(std::max(std::abs(least), std::abs(most)) < 2);
}

struct drawn_box {
  vec2 low;
  vec2 high;

  explicit drawn_box(std::span<const vec2> points) : low(points.front()), high(low) {
    for (const auto [x, y] : points) {
      low = {std::min(low.x, x), std::min(low.y, y)};
      high = {std::max(high.x, x), std::max(high.y, y)};
    }
  }

  bool meets(const drawn_box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
           other.low.y <= high.y;
  }
};

}  // namespace

TEST_CASE("layout draws a mesh of several blocks flat and upright, with cells near unit squares") {
  constexpr std::size_t width = 56;
  const graph_answer done = answer_on_layouts(examples::layout, {{"graph", "grid:56x40"}});
  CHECK(std::get<std::string>(done.results.at("drawing")) == "finished");
  const auto at = points_in(done.table);
  REQUIRE(at.size() == width * 40);
  check_unit_cells(at, width);
  const vec2 side = at[width - 1] - at[0];
  CHECK(std::abs(side.y) < std::abs(side.x) / 10);
}

TEST_CASE("layout unfolds a square mesh from a coarser level as a square") {
  const std::vector<vec2> at = lattice_graph{{100, 100}, false}.drawn;
  check_unit_cells(at, 100);
  CHECK(length(at[99] - at[0]) == doctest::Approx(length(at[9900] - at[0])).epsilon(0.07));
}

TEST_CASE("layout draws narrow meshes without a twist") {
  check_unit_cells(lattice_graph{{200, 8}, false}.drawn, 200);
  check_unit_cells(lattice_graph{{5, 150}, false}.drawn, 5);
}

TEST_CASE("layout keeps about as many neighbors as sfdp where layers overlap") {
  CHECK(lattice_graph{{12, 12, 12}, false}.neighbors_kept() > 0.9 * 0.183);
  CHECK(lattice_graph{{30, 90}, true}.neighbors_kept() > 0.9 * 0.489);
}

TEST_CASE("layout spreads a clique evenly") {
  constexpr std::size_t count = 37;
  std::string edges;
  for (std::size_t one = 0; one != count; ++one) {
    for (std::size_t other = 0; other != one; ++other) edges += fmt::format("{} {}\n", one, other);
  }
  const auto at = drawing_of(edges, count);
  std::vector<double> distances;
  for (std::size_t one = 0; one != count; ++one) {
    for (const vec2 other : std::span{at}.first(one)) distances.push_back(length(at[one] - other));
  }
  // So many points make a hexagon that is six gaps across.
  const auto [least, most] = std::ranges::minmax(distances);
  CHECK(least > most / 6 / 2);
}

TEST_CASE("layout gives no coordinates until it has finished") {
  const graph_answer cut = answer_on_layouts(examples::layout, {{"graph", "grid:40x40"}}, 20);
  CHECK(std::get<std::string>(cut.results.at("drawing")) == "unfinished");
  CHECK(cut.table.starts_with("vertex,x,y\n0,,\n"));
}

TEST_CASE("layout draws a cycle as a circle") {
  constexpr std::size_t count = 60;
  std::string edges;
  for (std::size_t one = 0; one != count; ++one) {
    edges += fmt::format("{} {}\n", one, (one + 1) % count);
  }
  const auto at = drawing_of(edges, count);
  for (std::size_t one = 0; one != count / 2; ++one) {
    CHECK(length(at[one] - at[one + count / 2]) ==
          doctest::Approx(count / std::numbers::pi).epsilon(0.1));
  }
}

TEST_CASE("layout sets components side by side, and no vertex on another") {
  // Stars and paths of these sizes. The largest lie in several blocks.
  std::vector<std::size_t> sizes{1500, 1200, 200, 170};
  for (std::size_t nth = 0; nth != 400; ++nth) sizes.push_back(nth % 5 + 1);
  std::string edges;
  std::size_t vertices = 0;
  for (bool is_star = true; const std::size_t size : sizes) {
    for (std::size_t one = vertices + 1; one != vertices + size; ++one) {
      edges += fmt::format("{} {}\n", one, is_star ? vertices : one - 1);
    }
    vertices += size;
    is_star = !is_star;
  }
  const auto at = drawing_of(edges, vertices);
  CHECK(std::set(at.begin(), at.end()).size() == vertices);

  std::vector<drawn_box> boxes;
  for (std::span rest{at}; const std::size_t size : sizes) {
    const drawn_box own{rest.first(size)};
    CHECK(std::ranges::none_of(boxes, [&](const drawn_box& other) { return own.meets(other); }));
    boxes.push_back(own);
    rest = rest.subspan(size);
  }
}

TEST_CASE("layout packs vertices that have no edges closely") {
  CHECK(drawing_of("", 1).size() == 1);
  const drawn_box all{drawing_of("", 100)};
  CHECK((all.high.x - all.low.x + 1) * (all.high.y - all.low.y + 1) ==
        doctest::Approx(100).epsilon(0.15));
}

TEST_CASE("the repulsion of a tree is near the sum over all pairs") {
  using namespace examples::drawing;
  constexpr float blur = 0.3F;
  chance random = random_for(1);
  level ours;
  level theirs;
  for (level* each : {&ours, &theirs}) {
    while (each->size() != 300) {
      each->add_node(static_cast<float>(random.between(1, 4)));
      each->spots.push_back(jitter(random, 10));
    }
  }
  const mass_tree foreign = weigh(theirs, spatial_order(theirs), {});
  const repulsion found = repel(ours, spatial_order(ours), std::array{&foreign}, blur);

  double error = 0;
  double size = 0;
  for (std::uint32_t node = 0; node != ours.size(); ++node) {
    spot exact;
    for (const level* each : {&ours, &theirs}) {
      for (std::uint32_t other = 0; other != each->size(); ++other) {
        const spot apart = ours.spots[node] - each->spots[other];
        exact += apart * ours.masses[node] * each->masses[other] /
                 std::pow(std::max(length_of(apart), blur), 3.0F);
      }
    }
    error += length_of(found.pushes[node] - exact);
    size += length_of(exact);
  }
  CHECK(error < 0.15 * size);
}

}  // namespace throng::test
