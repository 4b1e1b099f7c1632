#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "test/reference/mind.hpp"

namespace throng::test::reference {

/// One call of a handler, or something that it found.
struct event {
  std::uint64_t step = 0;
  trigger cause = {};
  point position = {};
  /// A note's value, `receiver_died`, `failed`, or a hash of what was seen.
  std::uint64_t value = 0;
  address sender = {};
  std::uint64_t arrived = 0;
  bool needs_reply = false;
  /// Which of the actor's own messages this answers, from 1; the rules leave the ids open.
  std::uint64_t answers = 0;
  // From the actor's mind.
  kind role = {};
  std::uint64_t memory = 0;
  refusal_counts refusals = {};

  bool operator==(const event&) const = default;
};

/// What has happened in one run. It lies outside the run, so it outlasts the dead and adds no mail.
/// All threads and spaces write to it, and what runs again, as set-up does on resuming, overwrites.
class diary {
public:
  /// Also leaves a mark on the actor's memory.
  void write(mind& me, event seen);
  void note_address(name_type name, address at);
  void note_sending_block(name_type migrant, detail::block_id block);

  std::map<name_type, std::vector<event>> traces;
  /// For each event of the traces, how many of all were written before it.
  std::map<name_type, std::vector<std::uint64_t>> stamps;
  std::map<name_type, address> addresses;
  std::map<name_type, detail::block_id> migrant_blocks;

private:
  std::mutex mutex_;
  std::uint64_t written_ = 0;
};

/// The traces of the actor that goes astray first, since the later ones only follow from it. Empty
/// if there is none.
std::string first_difference(const diary& engine, const diary& rules);

/// What handlers are given as their shared constant.
struct production {
  const program* code = nullptr;
  diary* book = nullptr;
};

}  // namespace throng::test::reference
