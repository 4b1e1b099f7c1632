#include "throng/io/graphs/generators.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "throng/actors/random.hpp"
#include "throng/support/errors.hpp"
#include "throng/support/memory.hpp"
#include "throng/worlds/lots.hpp"

namespace throng {
namespace {

constexpr std::uint64_t max_generated_vertices = 1'000'000'000;
constexpr std::uint64_t max_generated_edges = 20'000'000'000;

void check_generated_size(std::uint64_t count, std::uint64_t least, std::uint64_t most,
                          std::string_view what) {
  if (count >= least && count <= most) return;
  throw input_error(
      fmt::format("this generated graph can have {} to {} {}, not {}", least, most, what, count));
}

/// `list` is given a function to call with the ends of each edge.
graph_source generated(std::uint64_t vertices, auto list) {
  check_generated_size(vertices, 1, max_generated_vertices, "vertices");
  // The least that a run takes. It would otherwise list edges for minutes before it found out.
  constexpr double bytes_per_vertex = 50;
  detail::require_memory(bytes_per_vertex * static_cast<double>(vertices),
                         fmt::format("a graph of {} vertices", vertices));
  return [=](edge_sink sink) {
    std::array<listed_edge, 1024> batch;
    std::size_t count = 0;
    list([&](std::uint64_t from, std::uint64_t to) {
      batch[count++] = {static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to)};
      if (count == batch.size()) sink(std::span(batch).first(std::exchange(count, 0)));
    });
    if (count > 0) sink(std::span(batch).first(count));

    graph_outline outline{.ids = std::vector<vertex_id>(vertices), .is_directed = false};
    std::iota(outline.ids.begin(), outline.ids.end(), vertex_id{0});
    return outline;
  };
}

/// Descends into one quarter of the adjacency matrix after another, with Graph500's odds.
std::array<std::uint64_t, 2> draw_rmat_cell(detail::generator& random, int levels) {
  constexpr auto share = [](double odds) { return static_cast<std::uint16_t>(odds * 0x1p16); };
  constexpr std::uint16_t a = share(0.57), ab = share(0.76), abc = share(0.95);
  std::uint64_t row = 0;
  std::uint64_t column = 0;
  std::uint64_t bits = 0;
  for (int level = 0; level < levels; ++level, bits >>= 16) {
    if (level % 4 == 0) bits = random.bits();
    const auto draw = static_cast<std::uint16_t>(bits);
    const unsigned quarter = unsigned{draw >= a} + unsigned{draw >= ab} + unsigned{draw >= abc};
    row = 2 * row + quarter / 2;
    column = 2 * column + quarter % 2;
  }
  return {row, column};
}

/// Junctions on a square lattice, filled row by row.
struct road_map {
  struct roads {
    bool west;
    bool north;
  };

  /// Each junction but the first has a road to an earlier one, which makes the map connected.
  roads roads_of(std::uint64_t junction) const {
    const roads possible{junction % width > 0, junction >= width};
    if (!possible.west || !possible.north) return possible;
    const int draw = random_for(seed, junction).below(10);
    return {draw != 0, draw != 1};
  }

  std::uint64_t count_roads() const {
    std::uint64_t count = 0;
    for (std::uint64_t junction = 0; junction < junctions; ++junction) {
      const auto [west, north] = roads_of(junction);
      count += unsigned{west} + unsigned{north};
    }
    return count;
  }

  std::uint64_t seed;
  std::uint64_t junctions;
  std::uint64_t width = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(junctions)));
};

}  // namespace

graph_source grid_graph(std::uint64_t width, std::uint64_t height) {
  check_generated_size(width, 1, max_generated_vertices, "columns");
  check_generated_size(height, 1, max_generated_vertices, "rows");
  return generated(width * height, [=](auto add) {
    for (std::uint64_t y = 0, vertex = 0; y < height; ++y) {
      for (std::uint64_t x = 0; x < width; ++x, ++vertex) {
        if (x + 1 < width) add(vertex, vertex + 1);
        if (y + 1 < height) add(vertex, vertex + width);
      }
    }
  });
}

graph_source random_graph(std::uint64_t vertices, std::uint64_t edges, std::uint64_t seed) {
  check_generated_size(vertices, 1, max_generated_vertices, "vertices");
  const std::uint64_t pairs = vertices * (vertices - 1) / 2;
  check_generated_size(edges, 0, std::min(pairs, max_generated_edges), "edges");
  return generated(vertices, [=](auto add) {
    // On a ring of the vertices, the pairs are numbered by how far apart they are.
    const detail::permutation shuffled(pairs, detail::mix(seed));
    for (std::uint64_t edge = 0; edge < edges; ++edge) {
      const std::uint64_t pair = shuffled[edge];
      const std::uint64_t from = pair % vertices;
      add(from, (from + 1 + pair / vertices) % vertices);
    }
  });
}

graph_source rmat_graph(std::uint64_t vertices, std::uint64_t edges, std::uint64_t seed) {
  check_generated_size(edges, 0, max_generated_edges, "edges");
  return generated(vertices, [=](auto add) {
    std::vector<std::uint32_t> shuffled(vertices);
    detail::shuffle_numbers(shuffled, detail::mix(seed));
    const auto levels = static_cast<int>(std::bit_width(vertices - 1));
    auto random = random_for(seed, vertices);
    for (std::uint64_t edge = 0; edge < edges;) {
      const auto [row, column] = draw_rmat_cell(random, levels);
      if (row >= vertices || column >= vertices) continue;
      add(shuffled[row], shuffled[column]);
      ++edge;
    }
  });
}

graph_source road_graph(std::uint64_t vertices, std::uint64_t seed) {
  return generated(vertices, [=](auto add) {
    const road_map map{seed, std::clamp<std::uint64_t>(2, vertices * 2 / 5, vertices)};
    std::uint64_t roads_left = map.count_roads();
    std::uint64_t bends_left = vertices - map.junctions;
    std::uint64_t next_vertex = 0;
    auto random = random_for(seed);
    const auto lay_road = [&](std::uint64_t from, std::uint64_t to) {
      // All ways to share out the bends are alike likely, and the last road takes what is left.
      --roads_left;
      for (; bends_left > 0 && random.below(bends_left + roads_left) < bends_left; --bends_left) {
        add(std::exchange(from, next_vertex), next_vertex);
        ++next_vertex;
      }
      add(from, to);
    };
    std::vector<std::uint64_t> last_in_column(map.width);
    for (std::uint64_t junction = 0; junction < map.junctions; ++junction) {
      const std::uint64_t vertex = next_vertex++;
      const std::uint64_t column = junction % map.width;
      const auto [west, north] = map.roads_of(junction);
      if (west) lay_road(last_in_column[column - 1], vertex);
      if (north) lay_road(last_in_column[column], vertex);
      last_in_column[column] = vertex;
    }
  });
}

}  // namespace throng
