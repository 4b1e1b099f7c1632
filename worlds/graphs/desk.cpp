#include "throng/worlds/graphs/desk.hpp"

#include <fmt/format.h>

#include "throng/support/errors.hpp"
#include "throng/worlds/graphs/graph_world.hpp"
#include "throng/worlds/lots.hpp"

// The desk's part in mail is in desk_mail.cpp.
namespace throng::detail {

desk& desk::open(host& runtime, shard& home) {
  desk& at = runtime.workspace_of<desk>(nullptr);
  runtime.setting = &at;
  runtime.cover_slots();
  at.runtime = &runtime;
  at.home = &home;
  const std::size_t mail_size = home.whole.kind().flat_mail_size;
  if (mail_size != 0) {
    at.draft_.reserve(sizeof(bulletin::head) + home.size() * (mail_size + 1));
    at.sendings_.assign(home.size(),
                        home.outbox.parts.empty() ? sending::nothing : sending::letter);
  }
  return at;
}

void desk::close() {
  if (home->whole.kind().flat_mail_size != 0) send_speeches();
  letters_.pack(home->outbox);
  changes_.pack(home->changes);
  home->note_status();
}

byte_buffer& desk::lane_of(freight& lanes, vertex_ref to, std::uint64_t heads) const {
  home->whole.require_known(to);
  return lanes.lane_to(home->whole.block_of_tile(shard_of(to)), heads);
}

void desk::change_edge(slot_id from, vertex_ref to, const void* value) {
  const vertex_ref own = ref_to(home->number, from);
  if (to == own) return;
  const graph_world& whole = home->whole;
  if (whole.kind().keeps_directions) {
    direction ways = value != nullptr ? *static_cast<const direction*>(value) : direction::out;
    if (!whole.is_directed()) ways = direction::both;
    const std::byte near_end = direction_change(ways, value != nullptr);
    const std::byte far_end = direction_change(reversed(ways), value != nullptr);
    write_change(change_kind::add_out, to, own, &far_end);
    return write_change(change_kind::add_out, own, to, &near_end);
  }
  const change_kind near_end = value != nullptr ? change_kind::add_out : change_kind::remove_out;
  const change_kind far_end = value != nullptr ? change_kind::add_in : change_kind::remove_in;
  write_change(whole.is_symmetric() ? near_end : far_end, to, own, value);
  write_change(near_end, own, to, value);
}

void desk::kill(slot_id slot) {
  if (home->is_gone(slot)) return;
  home->status[slot] = vertex_status::gone;
  ++home->gone;
  write_change(change_kind::death, ref_to(home->number, slot), {});
}

void desk::write_change(change_kind kind, vertex_ref end, vertex_ref other, const void* value) {
  byte_buffer& lane = lane_of(changes_, end, 0);
  append_encoded(lane, kind, slot_of(end), other);
  if (kind == change_kind::add_out) lane.put(value, home->whole.kind().edge_size);
}

std::byte* desk::write_traveller(std::uint32_t flock, std::uint64_t id, vertex_ref to,
                                 bool is_newborn, std::size_t size) {
  byte_buffer& lane = lane_of(runtime->cargo_out, to, 1);
  const graph_ticket ticket{flock, id, slot_of(to), is_newborn};
  append_encoded(lane, std::uint64_t{encoded_size(ticket) + size}, ticket);
  return lane.extend(size);
}

std::span<const std::uint32_t> desk::shuffled(std::size_t count) {
  order_.resize(count);
  shuffle_numbers(order_, combine(runtime->chance_key, runtime->block));
  return order_;
}

std::span<const std::uint32_t> desk::list_awake() {
  order_.clear();
  for (slot_id slot = 0; (slot = home->next_that_is(vertex_status::awake, slot)) != home->size();
       ++slot) {
    order_.push_back(slot);
  }
  return order_;
}

void desk::fail(slot_id slot, std::string_view type) const {
  const std::string where = slot < home->size() ? "vertex " + home->label(slot).text()
                                                : fmt::format("block {}", runtime->block);
  try {
    throw;
  } catch (const resource_error&) {
    throw;
  } catch (const input_error& fault) {
    throw input_error(fmt::format("{}: {}", where, fault.what()));
  } catch (...) {
    throw run_error(fmt::format("seed {}, step {}, {} ({}): {}", runtime->seed, runtime->step,
                                where, type, cause_of_failure()));
  }
}

}  // namespace throng::detail
