#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "throng/actors/behavior_type.hpp"
#include "throng/actors/bytes.hpp"
#include "throng/actors/damage.hpp"
#include "throng/actors/decode.hpp"
#include "throng/actors/encode.hpp"
#include "throng/actors/envelope.hpp"
#include "throng/actors/state_type.hpp"

namespace throng::detail {

/// A saved block. The bytes are canonical: they do not depend on where actors lay in memory or on
/// how mail was batched. They hold no pointers, only indexes into `types`.
struct block_image {
  byte_buffer bytes;
  std::vector<const state_type*> types;

  void put(const auto&... values) { (encode(bytes, values), ...); }

  void put_type(const state_type* type) {
    const auto index = std::ranges::find(types, type) - types.begin();
    if (index == std::ssize(types)) types.push_back(type);
    put(static_cast<std::uint32_t>(index));
  }

  /// All but the count.
  void put_run(const run_header& run) {
    put_type(run.type);
    put(run.source, run.first_serial, run.origin, run.record_size, run.flags);
  }
};

inline const behavior_type& as_behavior(const state_type& type) {
  require_intact(type.entry->is_behavior);
  return static_cast<const behavior_type&>(type);
}

struct image_reader {
  explicit image_reader(const block_image& image)
      : bytes{image.bytes.data(), image.bytes.size()}, types(image.types) {}

  byte_reader bytes;
  std::span<const state_type* const> types;

  void get(auto&... values) { (decode(bytes, values), ...); }

  template <class T>
  T get() {
    return decoded<T>(bytes);
  }

  const state_type* get_type() {
    const auto index = get<std::uint32_t>();
    require_intact(index < types.size());
    return types[index];
  }

  seat_id get_seat() {
    const auto seat = get<seat_id>();
    require_intact(seat < seat_limit);
    return seat;
  }

  run_header get_run() {
    run_header run{.type = get_type()};
    get(run.source, run.first_serial, run.origin, run.record_size, run.flags);
    require_intact(run.record_size >= content_offset(run.flags));
    return run;
  }
};

}  // namespace throng::detail
