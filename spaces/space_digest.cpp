#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <vector>

#include <fmt/format.h>
#include <xxhash.h>

#include "throng/schedulers/admission/doorkeeper.hpp"
#include "throng/spaces/cluster.hpp"
#include "throng/spaces/space.hpp"

namespace throng::detail {
namespace {

/// A block's id, and the two halves of its hash.
using block_hash = std::array<std::uint64_t, 3>;

/// Each image is hashed with the hash of those before it.
block_hash hash_of(block& state, const stower& overflow, std::span<const std::byte> more = {}) {
  XXH128_hash_t hash{};
  state.save(overflow, [&](block_image& image) {
    image.put(state.identity.origin, hash.high64, hash.low64);
    for (const state_type* type : image.types) image.put(type->name());
    image.bytes.put(more.data(), more.size());
    hash = XXH3_128bits(image.bytes.data(), image.bytes.size());
  });
  return {state.identity.id, hash.high64, hash.low64};
}

/// Hashed as one stream, so that where the parts end leaves no trace.
block_hash hash_of(const doorkeeper& door, unsigned space) {
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> stream{XXH3_createState(),
                                                                        &XXH3_freeState};
  if (!stream) throw std::bad_alloc{};
  XXH3_128bits_reset(stream.get());
  for (std::size_t nth = 0; nth != door.part_count(); ++nth) {
    const byte_buffer part = door.part(nth);
    XXH3_128bits_update(stream.get(), part.data(), part.size());
  }
  const XXH128_hash_t hash = XXH3_128bits_digest(stream.get());
  return {block_id_limit + space, hash.high64, hash.low64};
}

}  // namespace

// The hash of the hashes of the blocks' images, in block order: whatever is saved counts.
std::string space::digest(std::span<const std::byte> model_state) {
  const auto blocks = stage_.residents();
  std::vector<block_hash> ours(blocks.size());
  std::atomic<std::size_t> done = 0;
  stage_.parking().hold_each(crew_, blocks, access::read, [&](resident& each, unsigned) {
    ours[done++] = hash_of(each.state, rules_.overflow);
  });
  if (door() != nullptr) ours.push_back(hash_of(*door(), rules_.space));

  std::vector<block_hash> hashes{hash_of(director_block_, rules_.overflow, model_state)};
  for (const auto& theirs : spaces_->gather_values(ours)) {
    hashes.insert(hashes.end(), theirs.begin(), theirs.end());
  }
  std::ranges::sort(hashes);
  const XXH128_hash_t all = XXH3_128bits(hashes.data(), hashes.size() * sizeof(block_hash));
  return fmt::format("{:016x}{:016x}", all.high64, all.low64);
}

}  // namespace throng::detail
