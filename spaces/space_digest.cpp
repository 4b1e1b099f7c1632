#include <vector>

#include <fmt/format.h>
#include <xxhash.h>

#include "throng/spaces/space.hpp"

namespace throng::detail {
namespace {

XXH128_hash_t hash_of(block& state) {
  block_image image = state.save();
  image.put(state.identity.id);
  for (const state_type* type : image.types) image.put(type->name());
  return XXH3_128bits(image.bytes.data(), image.bytes.size());
}

}  // namespace

// The hash of the hashes of the blocks' images, in block order: whatever is saved counts.
std::string space::digest() {
  const auto blocks = stage_.residents();
  std::vector<XXH128_hash_t> hashes(blocks.size());
  crew_.for_each(blocks.size(), [&](std::size_t index, unsigned) {
    hashes[index] = hash_of(blocks[index]->state);
  });
  const XXH128_hash_t all = XXH3_128bits(hashes.data(), hashes.size() * sizeof(XXH128_hash_t));
  return fmt::format("{:016x}{:016x}", all.high64, all.low64);
}

}  // namespace throng::detail
