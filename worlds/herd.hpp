#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "throng/actors/decode.hpp"
#include "throng/actors/encode.hpp"
#include "throng/support/memory.hpp"
#include "throng/worlds/crowd.hpp"

namespace throng::detail {

/// A crowd with its fields.
template <class Agent>
class herd final : public crowd<position_of<Agent>> {
  using base = crowd<position_of<Agent>>;

public:
  std::vector<Agent> fields;
  /// One for each of `births`.
  std::vector<Agent> newborns;

  /// A `trait_reader`.
  template <auto Trait>
  static void read_trait(const base& agents, agent_index first, agent_index end,
                         std::uint8_t* __restrict answers) {
    const Agent* const all = static_cast<const herd&>(agents).fields.data();
    for (; first != end; ++first) *answers++ = std::invoke(Trait, all[first]) ? 1 : 0;
  }

  const void* first_fields() const override { return fields.data(); }

  void close_ranks() override {
    auto& id = this->ids;
    std::size_t end = id.size();
    for (const agent_index gap : this->gone) {
      while (end != 0 && id[end - 1] == 0) --end;
      if (gap >= end) continue;
      id[gap] = id[--end];
      this->positions[gap] = this->positions[end];
      fields[gap] = std::move(fields[end]);
      if constexpr (has_mailbox<Agent>) this->seats[gap] = this->seats[end];
    }
    end = this->living();
    id.resize(end);
    this->positions.resize(end);
    fields.erase(fields.begin() + static_cast<std::ptrdiff_t>(end), fields.end());
    if constexpr (has_mailbox<Agent>) this->seats.resize(end);
    this->gone.clear();
    if (!this->give_back_room()) return;
    fields.shrink_to_fit();
    newborns.shrink_to_fit();
  }

  void tell([[maybe_unused]] agent_index agent, [[maybe_unused]] refusal why) override {
    if constexpr (hears_refusals<Agent>) fields[agent].refused(why);
  }

  void save_fields(agent_index agent, byte_buffer& out) const override {
    append_encoded(out, fields[agent]);
  }
  void save_newborn(std::size_t nth, byte_buffer& out) const override {
    append_encoded(out, newborns[nth]);
  }
  void load_fields(byte_reader& in) override { decode(in, fields.emplace_back()); }
  void adopt_newborn(std::size_t nth) override { fields.push_back(std::move(newborns[nth])); }

  void forget_births() override {
    this->births.clear();
    newborns.clear();
  }

  void adopt_all() override {
    for (Agent* newborn = newborns.data(); const auto& born : this->births) {
      this->add(born.id, born.at);
      fields.push_back(std::move(*newborn++));
    }
    forget_births();
  }

private:
  void reserve_fields(std::size_t count) override { reserve_in_huge_pages(fields, count); }
  void assign_fields(const base& other) override {
    fields = static_cast<const herd&>(other).fields;
  }
  void save_all_fields(byte_buffer& out) const override { append_encoded(out, fields, newborns); }
  void load_all_fields(byte_reader& in) override {
    decode_sized(in, fields, this->size());
    decode_sized(in, newborns, this->births.size());
  }
};

}  // namespace throng::detail
