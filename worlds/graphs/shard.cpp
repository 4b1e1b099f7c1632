#include "throng/worlds/graphs/shard.hpp"

#include <utility>

#include "throng/worlds/graphs/desk.hpp"
#include "throng/worlds/graphs/graph_world.hpp"

namespace throng::detail {

shard::shard(const graph_world& of, shard_number nth, void* its_vertices)
    : whole(of), number(nth), vertices(its_vertices) {
  add_flocks();
}

const adjacency& shard::incoming() const { return whole.is_symmetric() ? out : in; }

routes& shard::mail_routes() {
  return routes_ ? *routes_ : routes_.emplace(out, incoming(), number, whole.tile_count());
}

void shard::add_flocks() {
  while (flocks.size() != whole.flock_kinds().size()) {
    flocks.push_back(whole.flock_kinds()[flocks.size()]->make());
  }
}

void shard::post(ground& home, host& runtime, std::span<const cargo> /*none*/) {
  auto& own = static_cast<shard&>(home);
  const graph_world& whole = own.whole;
  shipment mail = std::exchange(own.outbox, {});
  if (whole.is_capped() && !mail.parts.empty()) {
    mail = bulletin::with_extracts(std::move(mail), own.out, whole.block_of_tile(0),
                                   whole.tile_count(), whole.kind().flat_mail_size);
  }
  runtime.cargo_out.send_whole(std::move(mail));
}

std::uint64_t shard::agent_count() const {
  std::uint64_t count = 0;
  for (const auto& agents : flocks) count += agents->ids.size();
  return count;
}

std::uint64_t shard::population() const { return living_places() + agent_count(); }

std::uint64_t shard::footprint() const {
  std::uint64_t bytes = size() * (sizeof(vertex_id) + sizeof(vertex_status)) +
                        names.size() * sizeof(std::string) + out.footprint() + in.footprint() +
                        outbox.bytes.size() + (routes_ ? routes_->footprint() : 0);
  for (std::size_t nth = 0; nth != flocks.size(); ++nth) {
    constexpr std::size_t ticket_size = sizeof(std::uint64_t) + sizeof(short_slot);
    bytes += flocks[nth]->ids.size() * (whole.flock_kinds()[nth]->size + ticket_size);
  }
  return bytes;
}

unsigned shard::news() const {
  return (is_any_awake_ ? has_awake : 0) | (outbox.parts.empty() ? 0 : has_mail) |
         (changes.parts.empty() ? 0 : has_changes) | (newborns.empty() ? 0 : has_newborns) |
         (agent_count() == 0 ? 0 : has_agents);
}

void shard::open(host& runtime) { desk::open(runtime, *this); }

void shard::close(host& runtime) { desk::of(runtime).close(); }

void shard::save(byte_buffer& image) const {
  append_encoded(image, ids, names, status, gone, out, in, newborns, agent_ids,
                 std::uint64_t{flocks.size()});
  for (const auto& agents : flocks) agents->save(image);
  outbox.save(image);
  changes.save(image);
}

void shard::load(byte_reader& image) {
  decode_each{image}(ids, names, status, gone, out, in, newborns, agent_ids);
  // The graph may have gained types of agents since.
  const auto saved = decoded<std::uint64_t>(image);
  if (saved > flocks.size()) throw_damaged_bytes();
  for (std::size_t nth = 0; nth != saved; ++nth) flocks[nth]->load(image);
  outbox.load(image);
  changes.load(image);
  note_status();
}

}  // namespace throng::detail
