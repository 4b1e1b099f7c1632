#include "test/reference/corners.hpp"

#include <algorithm>

namespace throng::test::reference {
namespace {

/// Whether an agent with a mailbox has had mail on a tile other than its first.
bool has_mail_followed(const program& code, const diary& book) {
  if (!code.world) return false;
  std::map<point, detail::block_id> tiles;
  for (const auto& [name, trace] : book.traces) {
    if (!is_place(trace[0].role)) continue;
    tiles[trace[0].position] = detail::block_of(book.addresses.at(name));
  }
  return std::ranges::any_of(book.traces, [&](const auto& actor) {
    return std::ranges::any_of(actor.second, [&](const event& e) {
      return e.role == kind::bee && e.sender &&
             tiles[e.position] != tiles[actor.second[0].position];
    });
  });
}

}  // namespace

std::map<std::string, bool> corners_reached(const program& code, const diary& book,
                                            const totals& sums) {
  const auto any = [&](const auto& holds) {
    return std::ranges::any_of(
        book.traces, [&](const auto& actor) { return std::ranges::any_of(actor.second, holds); });
  };
  const auto saw = [&](trigger cause, unsigned value = 0) {
    return any([&](const event& e) { return e.cause == cause && e.value == value; });
  };
  const auto was_refused = [&](refusal::cause_type cause, bool of_spawn) {
    return any([&](const event& e) { return e.refusals.at(cause).at(of_spawn) != 0; });
  };
  return {
      {"timeout", saw(trigger::timeout)},
      {"idle", saw(trigger::idle)},
      {"no_reply from the living", saw(trigger::no_reply, 0)},
      {"no_reply from the dead", saw(trigger::no_reply, 1)},
      {"plain down", saw(trigger::down, 0)},
      {"down after an exception", saw(trigger::down, 1)},
      {"reply", any([](const event& e) { return e.cause == trigger::pong && e.answers != 0; })},
      {"mail taken late", any([](const event& e) { return e.sender && e.arrived < e.step; })},
      {"slot used again",
       any([](const event& e) { return detail::generation_of(detail::seat_of(e.sender)) != 0; })},
      {"mail left waiting", sums.waiting != 0},
      {"dead letters", sums.dead_letters != 0},
      {"migration", !book.migrant_blocks.empty()},
      {"sequential world", code.world && code.world->is_sequential},
      {"mail to a place", any([](const event& e) { return e.role == kind::plot && e.sender; })},
      {"mail that follows an agent to another tile", has_mail_followed(code, book)},
      {"agent killed by another", saw(trigger::slaying)},
      {"move past an edge", was_refused(refusal::past_edge, false)},
      {"move to a full place", was_refused(refusal::full, false)},
      {"spawn on a full place", was_refused(refusal::full, true)},
      {"no empty place", was_refused(refusal::no_empty_place, false)},
  };
}

}  // namespace throng::test::reference
