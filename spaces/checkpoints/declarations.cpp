#include "throng/spaces/checkpoints/declarations.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "throng/spaces/checkpoints/types.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

std::string geometry_of(const grid_layout& grid) {
  const bool wraps = grid.address_at(-1, 0) != address{};
  const extent tile = grid.tile_of(grid.first_block()).size;
  return fmt::format("{}x{} {}, tiles {}x{}, radius {}, neighbors {}", grid.size().width,
                     grid.size().height, wraps ? "torus" : "bounded", tile.width, tile.height,
                     grid.radius(), grid.offsets().size());
}

saved::Population to_saved(const atlas::stretch& laid) {
  saved::Population population;
  population.set_first_block(laid.first);
  population.set_block_count(laid.count);
  if (laid.grid != nullptr) population.set_geometry(geometry_of(*laid.grid));
  if (laid.plan != nullptr) {
    population.set_geometry(laid.plan->geometry());
    for (const type_schema& type : laid.plan->inhabitants()) {
      *population.add_inhabitants() = to_saved(type);
    }
  }
  return population;
}

/// All but the fields.
std::string outline_of(const saved::Population& population) {
  std::string text = population.geometry().empty() ? "actors" : population.geometry();
  for (const saved::Type& type : population.inhabitants()) text += ", " + type.name();
  return fmt::format("({}) in {} blocks from block {}", text, population.block_count(),
                     population.first_block());
}

void require_same_count(const char* things, int saved, std::size_t now) {
  if (std::cmp_equal(saved, now)) return;
  throw input_error(fmt::format("the number of {} has changed from {} to {}", things, saved, now));
}

void check_population(const saved::Population& saved, const saved::Population& now) {
  if (outline_of(saved) != outline_of(now)) {
    throw input_error(fmt::format(
        "a population has changed from {} to {}; its size and the parameters that set it must stay",
        outline_of(saved), outline_of(now)));
  }
  for (int nth = 0; nth != saved.inhabitants_size(); ++nth) {
    const saved::Type& type = saved.inhabitants(nth);
    require_same_fields(type.name(), type.fields(), now.inhabitants(nth).fields());
  }
}

const saved::Memory& saved_as(const std::string& name, const saved::Manifest& manifest) {
  const auto& all = manifest.memories();
  const auto found = std::find_if(all.begin(), all.end(),
                                  [&](const saved::Memory& kept) { return kept.name() == name; });
  if (found == all.end()) throw input_error(fmt::format("it does not remember '{}'", name));
  return *found;
}

}  // namespace

void save_declarations(const atlas& map, const script_state& model, saved::Manifest& manifest) {
  for (const atlas::stretch& laid : map.populations()) *manifest.add_populations() = to_saved(laid);
  for (const memory& remembered : model.memories) {
    byte_buffer value;
    remembered.save(value);
    saved::Memory& kept = *manifest.add_memories();
    kept.set_name(remembered.name);
    kept.set_fields(schema_writer::text_of(remembered.type));
    kept.mutable_value()->assign(reinterpret_cast<const char*>(value.data()), value.size());
  }
}

void check_declarations(const atlas& map, const script_state& model,
                        const saved::Manifest& manifest) {
  require_same_count("populations", manifest.populations_size(), map.populations().size());
  for (int nth = 0; const atlas::stretch& laid : map.populations()) {
    check_population(manifest.populations(nth++), to_saved(laid));
  }
  require_same_count("remembered values", manifest.memories_size(), model.memories.size());
  for (const memory& remembered : model.memories) {
    require_same_fields(fmt::format("the remembered '{}'", remembered.name),
                        saved_as(remembered.name, manifest).fields(),
                        schema_writer::text_of(remembered.type));
  }
}

void restore_memories(const script_state& model, const saved::Manifest& manifest) {
  for (const memory& remembered : model.memories) {
    const auto value = std::as_bytes(std::span{saved_as(remembered.name, manifest).value()});
    byte_reader in{value.data(), value.size()};
    remembered.load(in);
  }
}

}  // namespace throng::detail
