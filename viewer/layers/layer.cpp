#include "throng/viewer/layers/layer.hpp"

#include <map>
#include <mutex>

namespace throng::view {

sighting sighting::of(const detail::occupant& seated) {
  sighting seen{.kind = actor_kind::of(*seated.type), .seat = seated.seat};
  seated.type->save(seated.actor, 1, seen.fields);
  return seen;
}

layer_samples layer::gather(detail::space& home,
                            detail::function_ref<bool(const detail::block&)> wanted,
                            detail::function_ref<layer_samples(const detail::block&)> take) const {
  std::mutex mutex;
  std::map<detail::block_id, layer_samples> by_block;
  std::size_t dots = 0;
  home.read_own(blocks, wanted, [&](const detail::block& each) {
    layer_samples part;
    try {
      part = take(each);
    } catch (const std::exception& error) {
      part.error = error.what();  // A rule that throws is no reason to end the run.
    }
    const std::scoped_lock guard(mutex);
    dots += part.spots.dots.size();
    // Keeping the order is not worth holding every dot of a large world.
    if (dots > 4 * dot_list::most) return by_block[blocks.end].append(std::move(part));
    by_block[each.identity.id] = std::move(part);
  });
  layer_samples all;
  for (auto& [block, part] : by_block) all.append(std::move(part));
  return all;
}

layer_list layers_of(detail::model_state& model) {
  layer_list all;
  unsigned worlds = 0;
  const auto add_world = [&](const auto& add) {
    const std::size_t first = all.size();
    add();
    for (std::size_t nth = first; nth != all.size(); ++nth) all[nth]->world = worlds;
    if (all.size() != first) ++worlds;
  };
  for (const auto& [type, grid] : model.grids) add_world([&] { add_grid(all, *type, *grid); });
  for (const auto& whole : model.worlds) {
    add_world([&] {
      add_if_tiled(all, *whole);
      add_if_graph(all, *whole, model.appearance);
    });
  }
  add_world([&] { add_other_actors(all, model.home); });
  return all;
}

}  // namespace throng::view
