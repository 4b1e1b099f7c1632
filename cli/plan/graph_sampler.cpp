#include "throng/cli/plan/graph_sampler.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "throng/cli/system/timing.hpp"
#include "throng/io/text/text_scan.hpp"
#include "throng/support/output_file.hpp"

namespace throng::cli {
namespace {

/// Thrown by a sink, to stop a reader.
struct enough_edges {};

}  // namespace

graph_sampler::graph_sampler(std::string name, std::span<const std::string> possible_vertices)
    : name_(std::move(name)) {
  if (!is_generated_graph(name_)) {
    survey_file(possible_vertices);
    return;
  }
  size_ = detail::generated_graph_size(name_);
  for (const std::string& text : possible_vertices) {
    const auto id = detail::parse_digits(text);
    if (id && static_cast<double>(*id) < size_.vertices) known_vertices_.push_back(text);
  }
}

void graph_sampler::survey_file(std::span<const std::string> possible_vertices) {
  const stopwatch reading;
  const graph_outline outline = graph_file(name_)([&](std::span<const listed_edge> edges) {
    size_.edges += static_cast<double>(edges.size());
    has_weights_ |= std::ranges::any_of(edges, [](const auto& edge) { return edge.weight != 1; });
  });
  seconds_to_read_ = reading.seconds();
  size_.vertices = static_cast<double>(outline.ids.size());
  is_directed_ = outline.is_directed;
  has_names_ = !outline.names.empty();
  id_spacing_ = std::max<std::uint64_t>(1, std::ranges::max(outline.ids) / outline.ids.size());
  for (const std::string& text : possible_vertices) {
    const auto id = detail::parse_digits(text);
    if (has_names_ ? std::ranges::count(outline.names, text) != 0
                   : id && std::ranges::count(outline.ids, *id) != 0) {
      known_vertices_.push_back(text);
    }
  }
}

graph_sampler::sample graph_sampler::take(double share, const std::filesystem::path& folder) const {
  if (share >= 1 || size_.edges < 2) return {name_, 1};
  if (is_generated_graph(name_)) {
    std::string name = detail::shrunk_generated_graph(name_, share);
    const double taken = detail::generated_graph_size(name).vertices / size_.vertices;
    return {std::move(name), taken};
  }
  const double edges = std::max(1.0, std::floor(share * size_.edges));
  const std::string path =
      folder / fmt::format("{:x}-{:.0f}-edges.txt", std::hash<std::string>{}(name_), edges);
  if (!std::filesystem::exists(path)) write_sample(path, static_cast<std::uint64_t>(edges));
  return {path, edges / size_.edges};
}

void graph_sampler::write_sample(const std::string& path, std::uint64_t edges) const {
  const auto vertices = static_cast<std::uint64_t>(
      std::max(2.0, std::round(size_.vertices * static_cast<double>(edges) / size_.edges)));
  detail::output_file file(path);
  if (!is_directed_) file.write("# Undirected graph\n");
  file.write(has_weights_ ? "source target weight\n" : "source target\n");
  std::string lines;
  try {
    // A reader numbers vertices as it first sees them, so near ones stay near.
    graph_file(name_)([&](std::span<const listed_edge> batch) {
      for (const auto [from, to, weight] : batch.first(std::min(batch.size(), edges))) {
        lines.append(vertex_name(from % vertices)).append(" ").append(vertex_name(to % vertices));
        if (has_weights_) fmt::format_to(std::back_inserter(lines), " {}", weight);
        lines += '\n';
        --edges;
      }
      file.write(lines);
      lines.clear();
      if (edges == 0) throw enough_edges{};
    });
  } catch (const enough_edges&) {  // NOLINT(bugprone-empty-catch)
  }
  file.close();
}

std::string graph_sampler::vertex_name(std::uint64_t number) const {
  return fmt::format("{}{}", has_names_ ? "v" : "", number * id_spacing_);
}

double graph_sampler::extra_seconds_to_read(const sample& taken) const {
  if (taken.name == name_ || is_generated_graph(name_)) return 0;
  const stopwatch reading;
  graph_file(taken.name)([](std::span<const listed_edge>) {});
  return std::max(0.0, seconds_to_read_ - reading.seconds() / taken.share);
}

}  // namespace throng::cli
