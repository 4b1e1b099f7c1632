#include <algorithm>
#include <functional>
#include <list>
#include <utility>

#include "throng/actors/type_registry.hpp"
#include "throng/spaces/cluster.hpp"
#include "throng/spaces/space.hpp"
#include "throng/spaces/wire.hpp"
#include "throng/support/scoped_flag.hpp"

// Reading actors. Those of other spaces stream through in batches, so none holds the whole model.
namespace throng::detail {
namespace {

constexpr std::size_t batch_bytes = std::size_t{1} << 20;

void visit_roster(const block& state, const state_type* wanted, const auto& visitor) {
  state.actors.for_each_run([&](const occupant& first, slot_id count) {
    if (const void* view = first.type->view_as(first.actor, wanted)) {
      visitor(actor_run{{state.identity.origin.bits + first.seat},
                        static_cast<const std::byte*>(view),
                        first.type->size,
                        count});
    }
  });
}

/// Adds a block or, given a `wanted` behavior, its actors if it has that. Returns the bytes.
std::size_t add_block(wire::Fetched& batch, block& state, const state_type* wanted) {
  if (wanted == nullptr) {
    wire::Block& packed = *batch.add_blocks() = pack(state.identity, state.save_without_mail());
    packed.set_last_turn(state.clocks.last_turn());
    return packed.image().size();
  }
  bool has_any = false;
  visit_roster(state, wanted, [&](const actor_run&) { has_any = true; });
  if (!has_any) return 0;
  block_image image;
  state.actors.save(image);
  *batch.add_blocks() = pack(state.identity, image);
  return image.bytes.size();
}

/// One peer's blocks, in order: those with a `wanted` behavior or, given none, whole blocks.
class remote_blocks {
public:
  remote_blocks(cluster& spaces, unsigned peer, const state_type* wanted, block_range blocks)
      : spaces_(spaces), peer_(peer) {
    if (wanted != nullptr) wanted_.set_behavior(id_of(wanted));
    wanted_.set_first(blocks.first);
    wanted_.set_end(blocks.end);
  }

  /// `block_id_limit` at the end.
  block_id next_id() {
    if (taken_ == batch_.blocks_size() && wanted_.first() < wanted_.end()) {
      batch_ = spaces_.fetch(peer_, wanted_);
      wanted_.set_first(batch_.next());
      taken_ = 0;
    }
    return taken_ < batch_.blocks_size() ? batch_.blocks(taken_).id() : block_id_limit;
  }

  block take_next(const atlas& map) {
    const wire::Block& packed = batch_.blocks(taken_++);
    if (wanted_.behavior() == 0) return unpack(packed, map);
    const block_image image = unpack_image(packed);
    image_reader in{image};
    block state{{.id = packed.id(), .origin = {packed.origin()}}};
    state.actors.load(in);
    return state;
  }

private:
  cluster& spaces_;
  unsigned peer_;
  wire::Fetch wanted_;
  wire::Fetched batch_;
  int taken_ = 0;
};

}  // namespace

void space::serve_fetches() {
  spaces_->serve([this](const wire::Fetch& asked) {
    const state_type* wanted = asked.behavior() != 0 ? type_with_id(asked.behavior()) : nullptr;
    wire::Fetched batch;
    batch.set_next(asked.end());
    std::size_t bytes = 0;
    for (resident* each : stage_.residents({asked.first(), asked.end()})) {
      if (bytes >= batch_bytes) {
        batch.set_next(each->id());
        break;
      }
      stage_.parking().hold(*each, access::read,
                            [&] { bytes += add_block(batch, each->state, wanted); });
    }
    return batch;
  });
}

void space::visit_blocks(const state_type* wanted, block_range blocks,
                         function_ref<void(const block&)> visitor) {
  if (hollow_) throw nothing_to_read{};
  std::list<remote_blocks> peers;
  for (const unsigned peer : spaces_->peers()) peers.emplace_back(*spaces_, peer, wanted, blocks);
  const auto visit_remote_before = [&](block_id end) {
    while (!peers.empty()) {
      remote_blocks& first = *std::ranges::min_element(peers, {}, &remote_blocks::next_id);
      if (first.next_id() >= end) return;
      visitor(first.take_next(stage_.map()));
    }
  };
  for (resident* each : stage_.residents(blocks)) {
    visit_remote_before(each->id());
    stage_.parking().hold(*each, access::read, [&] { visitor(each->state); });
  }
  visit_remote_before(block_id_limit);
  // No space may go on to change the model while another reads it.
  if (is_together_) spaces_->barrier();
}

void space::visit(const state_type* wanted, block_range blocks, const run_visitor& visitor) {
  visit_blocks(wanted, blocks, [&](const block& each) { visit_roster(each, wanted, visitor); });
}

void space::visit_tiles(block_range tiles, function_ref<void(const ground&)> visitor) {
  require_no_handler();
  const scoped_flag reading{is_acting_, false};
  visit_blocks(nullptr, tiles, [&](const block& each) { visitor(*each.land); });
}

void space::read_tiles(block_range tiles, function_ref<void(const ground&)> read) {
  exclusively([&] {
    if (hollow_ || (!is_together_ && space_count() > 1)) {
      return visit_blocks(nullptr, tiles, [&](const block& each) { read(*each.land); });
    }
    stage_.parking().hold_each(crew_, stage_.residents(tiles), access::read,
                               [&](resident& each, unsigned) { read(*each.state.land); });
  });
}

void space::edit_tiles(std::span<const block_id> ours, function_ref<void(ground&)> edit) {
  require_acting();
  std::vector<resident*> tiles;
  for (const block_id id : ours) tiles.push_back(stage_.residents({id, id + 1}).front());
  exclusively([&] {
    stage_.parking().hold_each(crew_, tiles, access::write,
                               [&](resident& each, unsigned) { edit(*each.state.land); });
  });
}

std::vector<subtotal> space::add_up(const state_type* wanted, block_range blocks,
                                    const run_adder& add) {
  if (hollow_) throw nothing_to_read{};
  std::vector<std::pair<block_id, subtotal>> by_block;
  // A term may read actors in its turn, and there the spaces are no longer in step.
  const bool is_shared = is_together_;
  const scoped_flag apart{is_together_, false};
  const auto take = [&](const block& each) {
    const block_id id = each.identity.id;
    visit_roster(each, wanted, [&](const actor_run& run) {
      if (by_block.empty() || by_block.back().first != id) by_block.emplace_back(id, 0);
      by_block.back().second = add(by_block.back().second, run);
    });
  };

  if (is_shared) {
    for (resident* each : stage_.residents(blocks)) {
      stage_.parking().hold(*each, access::read, [&] { take(each->state); });
    }
    for (const auto& theirs : spaces_->gather_values(std::exchange(by_block, {}))) {
      by_block.insert(by_block.end(), theirs.begin(), theirs.end());
    }
    std::ranges::sort(by_block);
  } else {
    visit_blocks(wanted, blocks, take);
  }

  std::vector<subtotal> subtotals(by_block.size());
  std::ranges::transform(by_block, subtotals.begin(), &std::pair<block_id, subtotal>::second);
  return subtotals;
}

}  // namespace throng::detail
