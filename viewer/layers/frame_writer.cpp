#include "throng/viewer/layers/frame_writer.hpp"

#include <algorithm>
#include <unordered_map>

#include "throng/viewer/layers/shading.hpp"

namespace throng::view {
namespace {

constexpr std::size_t most_addresses = 50'000;
constexpr std::size_t alignment = 8;

std::size_t aligned(std::size_t size) { return (size + alignment - 1) / alignment * alignment; }

class array_writer {
public:
  template <class T>
  json add(const std::vector<T>& values) {
    const std::size_t start = bytes.size();
    bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
    json place{start, bytes.size() - start};
    bytes.resize(aligned(bytes.size()));
    return place;
  }

  std::string bytes;
};

template <class T>
std::vector<T> column_of(const std::vector<dot>& dots, auto dot::* member) {
  std::vector<T> values(dots.size());
  std::ranges::transform(dots, values.begin(),
                         [member](const dot& one) { return static_cast<T>(one.*member); });
  return values;
}

/// Patches may overlap where one has nothing.
std::vector<sample> joined(const std::vector<patch>& patches, const lattice& mesh, sample nothing) {
  std::vector<sample> all(static_cast<std::size_t>(mesh.columns * mesh.rows), nothing);
  for (const patch& part : patches) {
    sample* row = all.data() + part.row * mesh.columns + part.column;
    for (auto from = part.samples.begin(); from != part.samples.end();
         from += part.columns, row += mesh.columns) {
      std::transform(from, from + part.columns, row, row,
                     [nothing](sample own, sample other) { return own != nothing ? own : other; });
    }
  }
  return all;
}

std::vector<std::uint8_t> shades_of_classes(const std::vector<sample>& samples,
                                            const sampled_layer& layer, json& header) {
  std::vector<std::uint8_t> shades(samples.begin(), samples.end());
  if (layer.choice.mode != color_choice::behavior) return shades;
  header["behaviors"] = layer.samples.behaviors;
  std::vector<sample> classes{0};
  for (const std::string& name : layer.samples.behaviors)
    classes.push_back(class_of_behavior(name));
  std::ranges::transform(samples, shades.begin(), [&](sample each) {
    return static_cast<std::uint8_t>(std::ranges::find(classes, each) - classes.begin());
  });
  return shades;
}

/// Leaves out those with an end that is not in the frame.
std::vector<std::uint32_t> indexed_edges(const dot_list& spots) {
  std::unordered_map<std::uint64_t, std::uint32_t> index_of(spots.dots.size());
  for (const dot& each : spots.dots) index_of.emplace(each.address, index_of.size());
  std::vector<std::uint32_t> ends;
  for (const auto& [from, to] : spots.edges) {
    if (const auto far = index_of.find(to); far != index_of.end())
      ends.insert(ends.end(), {index_of.at(from), far->second});
  }
  return ends;
}

json dots_of(const layer_samples& samples, vec2 origin, array_writer& arrays) {
  const std::vector<dot>& dots = samples.spots.dots;
  json header{{"count", dots.size()},
              {"thinning", samples.spots.thinning},
              {"left", origin.x},
              {"top", origin.y},
              {"xs", arrays.add(column_of<float>(dots, &dot::x))},
              {"ys", arrays.add(column_of<float>(dots, &dot::y))}};
  if (dots.size() <= most_addresses)
    header["addresses"] = arrays.add(column_of<std::uint64_t>(dots, &dot::address));
  if (samples.has_headings)
    header["headings"] = arrays.add(column_of<std::uint8_t>(dots, &dot::heading));
  if (!samples.spots.edges.empty()) header["edges"] = arrays.add(indexed_edges(samples.spots));
  return header;
}

json layer_of(const sampled_layer& layer, vec2 origin, array_writer& arrays) {
  json header{
      {"layer", layer.number}, {"color", layer.choice.text()}, {"fields", layer.samples.fields}};
  if (layer.choice.mode == color_choice::off) return header;
  std::vector<sample> samples;
  if (const std::optional<lattice>& mesh = layer.mesh) {
    header.update({{"left", mesh->left},
                   {"top", mesh->top},
                   {"stride", mesh->stride},
                   {"columns", mesh->columns},
                   {"rows", mesh->rows}});
    samples = joined(layer.samples.patches, *mesh, layer.choice.nothing());
  } else {
    header.update(dots_of(layer.samples, origin, arrays));
    samples = column_of<sample>(layer.samples.spots.dots, &dot::shade);
  }
  if (layer.choice.mode == color_choice::rule) {
    header["colors"] = arrays.add(samples);
    return header;
  }
  const auto shades =
      layer.choice.is_numeric()
          ? shades_of_numbers(samples, layer.choice.scale == color_choice::log, header)
          : shades_of_classes(samples, layer, header);
  header["shades"] = arrays.add(shades);
  return header;
}

}  // namespace

response write_frame(json header, const std::vector<sampled_layer>& layers, vec2 origin) {
  array_writer arrays;
  json described = json::array();
  for (const sampled_layer& each : layers) described.push_back(layer_of(each, origin, arrays));
  header["layers"] = std::move(described);

  std::string text = text_of(header);
  constexpr std::size_t prefix = sizeof(std::uint32_t);
  text.resize(aligned(prefix + text.size()) - prefix, ' ');
  const auto length = static_cast<std::uint32_t>(text.size());
  std::string body(reinterpret_cast<const char*>(&length), prefix);
  return {std::move((body += text) += arrays.bytes), "application/octet-stream"};
}

}  // namespace throng::view
