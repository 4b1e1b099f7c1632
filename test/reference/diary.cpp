#include "test/reference/diary.hpp"

#include <algorithm>
#include <limits>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace throng::test::reference {
namespace {

constexpr std::array<const char*, count_of<kind>> kind_names{"plain", "ticking", "picky", "meadow",
                                                             "plot",  "mite",    "bee"};
constexpr std::array<const char*, count_of<trigger>> trigger_names{
    "initialize", "timeout", "idle",  "ping", "pong",    "no_reply",
    "down",       "call",    "sight", "move", "slaying", "census"};

/// From a little before the `nth` event to a little after.
std::string excerpt(std::span<const event> trace, std::size_t nth) {
  const std::size_t first = nth - std::min<std::size_t>(nth, 3);
  std::string lines;
  for (const event& each : trace.subspan(first, std::min<std::size_t>(trace.size() - first, 6))) {
    lines += fmt::format(
        "  step {}: {} at {},{}: {}({:x}) from {}, arrived {}, needs_reply {}, answers {}, memory "
        "{:x}, refusals {}\n",
        each.step, kind_names.at(std::size_t(each.role)), each.position.x, each.position.y,
        trigger_names.at(std::size_t(each.cause)), each.value, to_string(each.sender), each.arrived,
        each.needs_reply, each.answers, each.memory, each.refusals);
  }
  return lines;
}

std::span<const event> trace_of(const diary& book, name_type name) {
  const auto found = book.traces.find(name);
  return found != book.traces.end() ? found->second : std::span<const event>{};
}

void put(auto& list, std::uint64_t nth, const auto& value) {
  if (list.size() <= nth) list.resize(nth + 1);
  list[nth] = value;
}

}  // namespace

void diary::write(mind& me, event seen) {
  seen.role = me.role;
  seen.memory = me.memory;
  seen.refusals = me.refusals;
  me.remember(seen.step, seen.value, seen.sender.bits);
  const std::scoped_lock lock{mutex_};
  put(traces[me.name], me.events, seen);
  put(stamps[me.name], me.events++, written_++);
}

void diary::note_address(name_type name, address at) {
  const std::scoped_lock lock{mutex_};
  addresses[name] = at;
}

void diary::note_sending_block(name_type migrant, detail::block_id block) {
  const std::scoped_lock lock{mutex_};
  migrant_blocks[migrant] = block;
}

std::string first_difference(const diary& engine, const diary& rules) {
  if (engine.traces == rules.traces) return {};
  std::string report;
  std::pair earliest{std::numeric_limits<std::uint64_t>::max(), std::uint64_t{0}};
  for (const diary* book : {&rules, &engine}) {
    for (const auto& [name, trace] : book->traces) {
      const std::span got = trace_of(engine, name);
      const std::span expected = trace_of(rules, name);
      const auto nth = std::size_t(std::ranges::mismatch(got, expected).in1 - got.begin());
      if (nth == trace.size()) continue;
      const std::pair when{trace[nth].step, book->stamps.at(name)[nth]};
      if (when >= earliest) continue;
      earliest = when;
      report = fmt::format("{:x} differs in step {}\nengine:\n{}rules:\n{}", name, when.first,
                           excerpt(got, nth), excerpt(expected, nth));
    }
  }
  return report;
}

}  // namespace throng::test::reference
