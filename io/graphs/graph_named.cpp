#include "throng/io/graphs/graph_named.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "throng/io/graphs/generators.hpp"
#include "throng/io/graphs/graph_draft.hpp"
#include "throng/io/text/text_scan.hpp"
#include "throng/support/errors.hpp"

namespace throng {
namespace {

struct generator_recipe {
  std::string_view prefix;
  std::string_view sizes;
  /// Between the two sizes. Empty if there is only one.
  std::string_view separator;
  graph_source (*make)(std::uint64_t, std::uint64_t, std::uint64_t seed);
  detail::graph_counts (*size)(double, double);
  /// The power of a graph's size by which each of the two grows.
  double growth = 1;
};

detail::graph_counts as_stated(double vertices, double edges) { return {vertices, edges}; }

constexpr std::array<generator_recipe, 4> generator_recipes = {{
    {"grid:", "WIDTHxHEIGHT", "x",
     [](auto width, auto height, auto /*seed*/) { return grid_graph(width, height); },
     [](double width, double height) {
       return as_stated(width * height, 2 * width * height - width - height);
     },
     0.5},
    {"random:", "VERTICES:EDGES", ":", random_graph, as_stated},
    {"rmat:", "VERTICES:EDGES", ":", rmat_graph, as_stated},
    {"road:", "VERTICES", "",
     [](auto vertices, auto /*unused*/, auto seed) { return road_graph(vertices, seed); },
     [](double vertices, double /*unused*/) { return as_stated(vertices, 1.32 * vertices); }},
}};

const generator_recipe* find_recipe(std::string_view text) {
  const auto* const found = std::ranges::find_if(
      generator_recipes, [&](const auto& recipe) { return text.starts_with(recipe.prefix); });
  return found == generator_recipes.end() ? nullptr : found;
}

std::array<std::uint64_t, 2> read_sizes(const generator_recipe& recipe, std::string_view text) {
  std::string_view rest = text.substr(recipe.prefix.size());
  const std::string_view digits{rest.begin(), std::ranges::find_if_not(rest, detail::is_digit)};
  rest.remove_prefix(digits.size());
  const bool has_separator = detail::take(rest, recipe.separator);
  const auto first = detail::parse_digits(digits);
  const auto second = recipe.separator.empty() ? first : detail::parse_digits(rest);
  if (!first || !second || !has_separator || (recipe.separator.empty() && !rest.empty())) {
    throw input_error(fmt::format("the graph {} should read {}{}, in whole numbers",
                                  detail::quoted(text), recipe.prefix, recipe.sizes));
  }
  return {*first, *second};
}

void list_generated(const graph_source& source, detail::graph_draft& draft) {
  draft.declare_directed(false);
  const graph_outline outline = source([&](std::span<const listed_edge> edges) {
    for (const auto [from, to, weight] : edges) draft.add_undirected_edge({from}, {to}, weight);
  });
  draft.add_vertices(0, outline.ids.size());
}

}  // namespace

bool is_generated_graph(std::string_view text) { return find_recipe(text) != nullptr; }

detail::graph_counts detail::generated_graph_size(std::string_view text) {
  const generator_recipe& recipe = *find_recipe(text);
  const auto [first, second] = read_sizes(recipe, text);
  return recipe.size(static_cast<double>(first), static_cast<double>(second));
}

std::string detail::shrunk_generated_graph(std::string_view text, double share) {
  const generator_recipe& recipe = *find_recipe(text);
  const auto shrunk = [&](std::uint64_t size, double factor) {
    const double whole = static_cast<double>(size);
    return std::clamp(std::floor(whole * factor), std::min(whole, 2.0), whole);
  };
  const auto [first, second] = read_sizes(recipe, text);
  const double one = shrunk(first, std::pow(share, recipe.growth));
  if (recipe.separator.empty()) return fmt::format("{}{:.0f}", recipe.prefix, one);
  // A grid that is too thin to shrink one way shrinks the other.
  const bool is_area = recipe.growth < 1 && first > 0;
  const double other = shrunk(second, is_area ? share * static_cast<double>(first) / one : share);
  return fmt::format("{}{:.0f}{}{:.0f}", recipe.prefix, one, recipe.separator, other);
}

graph_source graph_named(std::string text, graph_file_options options, std::uint64_t seed) {
  const generator_recipe* const recipe = find_recipe(text);
  if (recipe == nullptr) return graph_file(std::move(text), std::move(options));
  const auto [first, second] = read_sizes(*recipe, text);
  graph_source source = recipe->make(first, second, seed);
  if (options.vertices.empty() && !options.directed.value_or(false)) return source;
  return [source = std::move(source), options = std::move(options)](edge_sink sink) {
    return detail::draft_graph(sink, options,
                               [&](detail::graph_draft& draft) { list_generated(source, draft); });
  };
}

}  // namespace throng
