#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "throng/actors/decode.hpp"
#include "throng/actors/encode.hpp"
#include "throng/actors/fields.hpp"
#include "throng/actors/state_type.hpp"
#include "throng/worlds/graphs/refs.hpp"

namespace throng::detail {

/// The agents of one type on one shard.
class flock {
public:
  virtual ~flock() = default;

  /// 0 for one that has died or left.
  std::vector<std::uint64_t> ids;
  std::vector<short_slot> slots;

  /// Those of the first agent, which the others follow.
  virtual const void* first_fields() const = 0;
  virtual void save_fields(std::size_t agent, byte_buffer& out) const = 0;
  /// Adds the fields of one more agent.
  virtual void load_fields(byte_reader& in) = 0;
  /// Lets go of those that have died or left.
  virtual void close_ranks() = 0;
  virtual void save(byte_buffer& out) const = 0;
  virtual void load(byte_reader& in) = 0;
};

template <class Agent>
class flock_of final : public flock {
public:
  std::vector<Agent> fields;

  const void* first_fields() const override { return fields.data(); }
  void save_fields(std::size_t agent, byte_buffer& out) const override {
    append_encoded(out, fields[agent]);
  }
  void load_fields(byte_reader& in) override { decode(in, fields.emplace_back()); }

  void close_ranks() override {
    std::size_t end = ids.size();
    for (std::size_t gap = end; gap-- != 0;) {
      if (ids[gap] != 0 || gap == --end) continue;
      ids[gap] = ids[end];
      slots[gap] = slots[end];
      fields[gap] = std::move(fields[end]);
    }
    ids.resize(end);
    slots.resize(end);
    fields.erase(fields.begin() + static_cast<std::ptrdiff_t>(end), fields.end());
    if (4 * end >= ids.capacity()) return;
    ids.shrink_to_fit();
    slots.shrink_to_fit();
    fields.shrink_to_fit();
  }

  void save(byte_buffer& out) const override { append_encoded(out, ids, slots, fields); }
  void load(byte_reader& in) override {
    decode(in, ids);
    decode_sized(in, slots, ids.size());
    decode_sized(in, fields, ids.size());
  }
};

/// The run-time face of a type of agent on vertices.
struct flock_kind {
  type_schema (*schema)();
  std::size_t size;
  number_lister numbers;
  std::unique_ptr<flock> (*make)();
};

template <class Agent>
inline constexpr flock_kind flock_kind_of{
    &schema_of<Agent>, sizeof(Agent), &numeric_fields_of<Agent>,
    []() -> std::unique_ptr<flock> { return std::make_unique<flock_of<Agent>>(); }};

}  // namespace throng::detail
