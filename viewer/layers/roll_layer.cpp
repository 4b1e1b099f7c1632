// The layer of actors that are on no grid and in no world.

#include <algorithm>
#include <cmath>
#include <map>

#include "throng/viewer/layers/cells.hpp"

namespace throng::view {
namespace {

using detail::block;
using detail::block_id;

/// The slots of all other blocks, end to end, and cut into rows.
class roll_layer final : public layer {
public:
  explicit roll_layer(detail::space& home) : home_(home) {
    std::map<block_id, std::int64_t> sizes;
    home.read_own(
        blocks,
        [&](const block& each) {
          if (is_listed(each))
            sizes[each.identity.id] = std::max<std::int64_t>(
                each.actors.slot_count(), static_cast<std::int64_t>(each.population()));
          return false;
        },
        [](const block&) {});
    for (const std::string& theirs : home.share(packed(sizes)))
      sizes.merge(unpacked<decltype(sizes)>(theirs));
    std::int64_t total = 0;
    for (const auto& [id, size] : sizes) {
      stretches_[id] = {total, size};
      total += size;
    }
    constexpr double shape_of_screen = 1.6;
    across_ = static_cast<std::int64_t>(
        std::ceil(std::sqrt(shape_of_screen * static_cast<double>(total))));
    name = kind = "actors";
    is_cells = may_change_kind = true;
    width = static_cast<double>(across_);
    height = total == 0 ? 0 : std::ceil(static_cast<double>(total) / width);
  }

  layer_samples take_samples(detail::space& home, const framing& frame,
                             coloring& colors) const override {
    const lattice mesh(frame, across_, static_cast<std::int64_t>(height));
    return gather(
        home,
        [&](const block& each) {
          return stretches_.contains(each.identity.id) && range_of(each).meets(mesh);
        },
        [&](const block& each) {
          return sample_cells(each, range_of(each), mesh, colors, any_position);
        });
  }

  // A migrant is a block of one, with the address that it was born with.
  bool may_hold(const detail::block_identity& one, address actor) const override {
    return one.plan == nullptr &&
           (one.is_migrant() ? one.origin == actor : one.id == detail::block_of(actor));
  }

  std::optional<sighting> find(const block& one, address actor) const override {
    const detail::occupant seated =
        one.actors.find(static_cast<detail::seat_id>(actor.bits - one.identity.origin.bits));
    if (!seated) return std::nullopt;
    sighting seen = sighting::of(seated);
    if (const auto stretch = stretches_.find(one.identity.id); stretch != stretches_.end()) {
      const std::int64_t index = stretch->second.first + detail::slot_of(seated.seat);
      seen.position = {index % across_, index / across_};
    }
    return seen;
  }

  /// All spaces call this together.
  address cell_at(std::int64_t x, std::int64_t y,
                  std::optional<std::int32_t> /*z*/) const override {
    if (x >= across_) return {};
    const auto slot_in = [&](const block& each) {
      return y * across_ + x - stretches_.at(each.identity.id).first;
    };
    address found;
    home_.read_own(
        blocks,
        [&](const block& each) {
          const auto stretch = stretches_.find(each.identity.id);
          return stretch != stretches_.end() && slot_in(each) >= 0 &&
                 slot_in(each) < stretch->second.size;
        },
        [&](const block& each) {
          const detail::occupant one =
              each.actors.in_slot(static_cast<detail::slot_id>(slot_in(each)));
          if (one) found = {each.identity.origin.bits + one.seat};
        });
    for (const std::string& theirs : home_.share(packed(found)))
      found = std::max(found, unpacked<address>(theirs));
    return found;
  }

private:
  struct stretch_of_slots {
    std::int64_t first;
    std::int64_t size;
  };

  static bool is_listed(const block& one) {
    const detail::block_identity& who = one.identity;
    return who.plan == nullptr && who.area.grid == nullptr && !detail::is_service_block(who.id) &&
           one.population() != 0;
  }

  cell_range range_of(const block& one) const {
    const auto [first, size] = stretches_.at(one.identity.id);
    const std::int64_t row = first / across_;
    return {0, row, across_, (first + size - 1) / across_ + 1 - row, -(first % across_)};
  }

  detail::space& home_;
  std::map<block_id, stretch_of_slots> stretches_;
  std::int64_t across_ = 0;
};

}  // namespace

void add_other_actors(layer_list& all, detail::space& home) {
  all.push_back(std::make_unique<roll_layer>(home));
}

}  // namespace throng::view
