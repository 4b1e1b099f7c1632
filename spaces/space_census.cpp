#include <algorithm>
#include <deque>
#include <functional>
#include <utility>

#include "throng/actors/type_registry.hpp"
#include "throng/spaces/cluster.hpp"
#include "throng/spaces/space.hpp"
#include "throng/spaces/wire.hpp"

// Reading actors. Those of other spaces stream through in batches, so none holds the whole model.

namespace throng::detail {
namespace {

constexpr std::size_t batch_bytes = std::size_t{1} << 20;

std::span<resident* const> within(std::span<resident* const> blocks, block_range range) {
  return {std::ranges::lower_bound(blocks, range.first, {}, &resident::id),
          std::ranges::lower_bound(blocks, range.end, {}, &resident::id)};
}

void visit_roster(const roster& actors, address origin, const state_type* wanted,
                  const auto& visitor) {
  actors.for_each_run([&](const occupant& first, slot_id count) {
    if (const void* view = first.type->view_as(first.actor, wanted)) {
      visitor(actor_run{{origin.bits + first.seat},
                        static_cast<const std::byte*>(view),
                        first.type->size,
                        count});
    }
  });
}

/// One peer's blocks, in order.
class remote_blocks {
public:
  remote_blocks(cluster& spaces, unsigned peer, const state_type* wanted, block_range blocks)
      : spaces_(spaces), peer_(peer) {
    wanted_.set_behavior(id_of(wanted));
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

  void visit_next(const state_type* wanted, const auto& visitor) {
    const wire::Block& packed = batch_.blocks(taken_++);
    const block_image image = unpack_image(packed);
    image_reader in{image};
    roster actors;
    actors.load(in);
    visit_roster(actors, {packed.origin()}, wanted, visitor);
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
    const state_type* wanted = type_with_id(asked.behavior());
    wire::Fetched batch;
    batch.set_next(asked.end());
    std::size_t bytes = 0;
    for (const resident* each : within(stage_.residents(), {asked.first(), asked.end()})) {
      if (bytes >= batch_bytes) {
        batch.set_next(each->id());
        break;
      }
      bool has_any = false;
      visit_roster(each->state.actors, {}, wanted, [&](const actor_run&) { has_any = true; });
      if (!has_any) continue;
      block_image image;
      each->state.actors.save(image);
      bytes += image.bytes.size();
      *batch.add_blocks() = pack(each->state.identity, image);
    }
    return batch;
  });
}

void space::visit_all(const state_type* wanted, block_range blocks,
                      const std::function<void(block_id, const actor_run&)>& visitor) {
  std::deque<remote_blocks> peers;
  for (const unsigned peer : spaces_->peers()) peers.emplace_back(*spaces_, peer, wanted, blocks);
  const auto visit_remote_before = [&](block_id end) {
    while (!peers.empty()) {
      remote_blocks& first = *std::ranges::min_element(peers, {}, &remote_blocks::next_id);
      if (first.next_id() >= end) return;
      first.visit_next(wanted, std::bind_front(std::cref(visitor), first.next_id()));
    }
  };
  for (const resident* each : within(stage_.residents(), blocks)) {
    visit_remote_before(each->id());
    visit_roster(each->state.actors, each->state.identity.origin, wanted,
                 std::bind_front(std::cref(visitor), each->id()));
  }
  visit_remote_before(block_id_limit);
}

void space::visit(const state_type* wanted, block_range blocks, const run_visitor& visitor) {
  if (hollow_) throw nothing_to_read{};
  visit_all(wanted, blocks, [&](block_id, const actor_run& run) { visitor(run); });
  // In set-up, no space may go on building while another reads it.
  if (is_together_) spaces_->barrier();
}

std::vector<subtotal> space::add_up(const state_type* wanted, block_range blocks,
                                    const run_adder& add) {
  if (hollow_) throw nothing_to_read{};
  std::vector<std::pair<block_id, subtotal>> by_block;
  // A term may read actors in its turn, and there the spaces are no longer in step.
  const bool is_shared = std::exchange(is_together_, false);
  const auto take = [&](block_id id, const actor_run& run) {
    if (by_block.empty() || by_block.back().first != id) by_block.emplace_back(id, 0);
    by_block.back().second = add(by_block.back().second, run);
  };
  if (is_shared) {
    for (const resident* each : within(stage_.residents(), blocks)) {
      visit_roster(each->state.actors, {}, wanted, std::bind_front(take, each->id()));
    }
    for (const auto& theirs : spaces_->gather_values(std::exchange(by_block, {}))) {
      by_block.insert(by_block.end(), theirs.begin(), theirs.end());
    }
    std::ranges::sort(by_block);
  } else {
    visit_all(wanted, blocks, take);
  }
  is_together_ = is_shared;

  std::vector<subtotal> subtotals(by_block.size());
  std::ranges::transform(by_block, subtotals.begin(), &std::pair<block_id, subtotal>::second);
  return subtotals;
}

void space::together(const std::function<void()>& read) {
  is_together_ = true;
  try {
    read();
  } catch (...) {
    is_together_ = false;
    throw;
  }
  is_together_ = false;
}

}  // namespace throng::detail
