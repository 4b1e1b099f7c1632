#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "throng/actors/errors.hpp"
#include "throng/io/graphs/generators.hpp"
#include "throng/io/graphs/graph_draft.hpp"
#include "throng/io/text_scan.hpp"

namespace throng {
namespace {

struct generator_recipe {
  std::string_view prefix;
  std::string_view sizes;
  /// Between the two sizes. Empty if there is only one.
  std::string_view separator;
  graph_source (*make)(std::uint64_t, std::uint64_t, std::uint64_t seed);
};

constexpr std::array<generator_recipe, 4> generator_recipes = {{
    {"grid:", "WIDTHxHEIGHT", "x",
     [](auto width, auto height, auto /*seed*/) { return grid_graph(width, height); }},
    {"random:", "VERTICES:EDGES", ":", random_graph},
    {"rmat:", "VERTICES:EDGES", ":", rmat_graph},
    {"road:", "VERTICES", "",
     [](auto vertices, auto /*unused*/, auto seed) { return road_graph(vertices, seed); }},
}};

const generator_recipe* find_recipe(std::string_view text) {
  const auto* const found = std::ranges::find_if(
      generator_recipes, [&](const auto& recipe) { return text.starts_with(recipe.prefix); });
  return found == generator_recipes.end() ? nullptr : found;
}

graph_source follow_recipe(const generator_recipe& recipe, std::string_view text,
                           std::uint64_t seed) {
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
  return recipe.make(*first, *second, seed);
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

graph_source graph_named(std::string text, graph_file_options options, std::uint64_t seed) {
  const generator_recipe* const recipe = find_recipe(text);
  if (recipe == nullptr) return graph_file(std::move(text), std::move(options));
  graph_source source = follow_recipe(*recipe, text, seed);
  if (options.vertices.empty() && !options.directed.value_or(false)) return source;
  return [source = std::move(source), options = std::move(options)](edge_sink sink) {
    return detail::draft_graph(sink, options,
                               [&](detail::graph_draft& draft) { list_generated(source, draft); });
  };
}

}  // namespace throng
