#include "throng/cli/plan/size_parameter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "throng/cli/request/command_line.hpp"
#include "throng/cli/system/text.hpp"
#include "throng/support/parse_number.hpp"
#include "throng/support/spelling.hpp"

namespace throng::cli::planning {
namespace {

bool names_file(const std::string& text) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(text, ignored);
}

std::optional<size_parameter> as_graph(const argument& given, std::span<const argument> all) {
  if (!is_generated_graph(given.value) && !names_file(given.value)) return std::nullopt;
  std::vector<std::string> values;
  for (const argument& other : all) values.push_back(other.value);
  size_parameter size{given.name, given.value, size_parameter::graph};
  try {
    size.sampler = std::make_shared<graph_sampler>(given.value, values);
  } catch (const input_error&) {
    return std::nullopt;  // If it should have been one, the model will say what is wrong.
  }
  size.units = size.sampler->size().edges;
  for (const argument& other : all) {
    if (std::ranges::count(size.sampler->known_vertices(), other.value) != 0) {
      size.companions.push_back({other.name, size.sampler->first_vertex()});
    } else if (other.name == "vertices" && names_file(other.value)) {
      size.companions.push_back({other.name, ""});
    }
  }
  return size;
}

std::optional<size_parameter> as_size(const argument& given, std::string_view placeholder,
                                      std::span<const argument> texts) {
  if (placeholder == "TEXT" && given.name != "vertices") return as_graph(given, texts);
  if (const auto count = detail::parse_number<std::uint64_t>(given.value);
      count && placeholder == "N") {
    return {{given.name, given.value, size_parameter::count, static_cast<double>(*count)}};
  }
  const extents sides = detail::parse_sides(given.value);
  if (!placeholder.starts_with("WxH") || sides.empty()) return std::nullopt;
  return {{given.name, given.value, size_parameter::extent,
           std::accumulate(sides.begin(), sides.end(), 1.0, std::multiplies{})}};
}

struct shrunk_value {
  argument value;
  double share;
};

/// The short sides go first, so that the long ones make up for those that cannot shrink enough.
shrunk_value shrunk_extent(const size_parameter& size, double share) {
  constexpr double least_side = 4;
  const extents sides = detail::parse_sides(size.value);
  std::vector<std::size_t> axes(sides.size());
  std::iota(axes.begin(), axes.end(), 0);
  std::ranges::stable_sort(axes, {}, [&](std::size_t axis) { return sides[axis]; });
  std::vector<std::string> texts(sides.size());
  double reached = 1;
  auto axes_left = static_cast<double>(sides.size());
  for (const std::size_t axis : axes) {
    const auto whole = static_cast<double>(sides[axis]);
    const double side = std::clamp(std::floor(whole * std::pow(share / reached, 1 / axes_left--)),
                                   std::min(whole, least_side), whole);
    reached *= side / whole;
    texts[axis] = fmt::format("{:.0f}", side);
  }
  return {{size.name, joined(texts, "x")}, reached};
}

shrunk_value shrunk(const size_parameter& size, double share,
                    const std::filesystem::path& scratch) {
  if (size.kind == size_parameter::extent) return shrunk_extent(size, share);
  if (size.kind == size_parameter::count) {
    const double count = std::max(1.0, std::floor(size.units * share + 1e-6));
    return {{size.name, fmt::format("{:.0f}", count)}, count / size.units};
  }
  const auto [name, reached] = size.sampler->take(share, scratch);
  const std::string shown = fmt::format("({:.0f} edges)", size.units * reached);
  return {{size.name, name, is_generated_graph(name) ? "" : shown}, reached};
}

}  // namespace

std::vector<size_parameter> shrinkable_parameters(
    const model_description& model, const request& run,
    const std::optional<std::vector<std::string>>& only) {
  const auto in_force = [&](const parameter_description& parameter) {
    return argument{parameter.name, detail::text_in_force(parameter, run.options.arguments)};
  };
  std::vector<argument> texts;
  for (const parameter_description& parameter : model.parameters) {
    if (parameter.placeholder == "TEXT") texts.push_back(in_force(parameter));
  }
  std::vector<std::string> unmet = only.value_or(std::vector<std::string>{});
  std::vector<size_parameter> sizes;
  for (const parameter_description& parameter : model.parameters) {
    const auto is_it = [&](const auto& name) { return detail::same_name(name, parameter.name); };
    if (only && std::ranges::none_of(*only, is_it)) continue;
    auto size = as_size(in_force(parameter), parameter.placeholder, texts);
    if (!size || size->units == 0) continue;
    sizes.push_back(*std::move(size));
    std::erase_if(unmet, is_it);
  }
  if (!unmet.empty()) {
    throw input_error(fmt::format(
        "--scale: the model has no parameter '{}' that holds a count, an extent or a graph",
        unmet.front()));
  }
  // Of equals an extent leads, since a count can follow it exactly.
  std::ranges::stable_sort(sizes, std::greater{},
                           [](const auto& size) { return std::pair{size.units, size.kind}; });
  return sizes;
}

trial shrunk_to(double share, std::span<const size_parameter> sizes,
                const std::filesystem::path& scratch) {
  trial small;
  if (share >= 1) return small;
  for (const size_parameter& size : sizes) {
    const bool leads = &size == sizes.data();
    const auto [value, reached] = shrunk(size, leads ? share : small.share, scratch);
    if (leads) small.share = reached;
    small.sizes.push_back(value);
    small.sizes.insert(small.sizes.end(), size.companions.begin(), size.companions.end());
  }
  return small;
}

}  // namespace throng::cli::planning
