#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "throng/actors/neighborhood.hpp"

// A random program: what each kind of actor does upon each trigger, and the world that it has.

namespace throng::test::reference {

/// Three plain behaviors, two places and two agents. A plot has `max_agents`. It and the bee have
/// mailboxes, and the meadow and the mite have neither that nor anything else that is optional.
enum class kind : std::uint8_t { plain, ticking, picky, meadow, plot, mite, bee, count };
inline constexpr std::uint64_t plain_kinds = 3;

constexpr bool is_place(kind role) { return role == kind::meadow || role == kind::plot; }
constexpr bool is_agent(kind role) { return role == kind::mite || role == kind::bee; }
constexpr bool has_mailbox(kind role) { return role != kind::meadow && role != kind::mite; }

enum class trigger : std::uint8_t {
  initialize,
  timeout,
  idle,
  ping,
  pong,
  no_reply,
  down,
  call,
  // These run no handler, and are only written down.
  sight,
  move,
  slaying,
  census,
  count
};

enum class verb : std::uint8_t {
  // For all.
  send,
  spawn,
  // With a mailbox.
  request,
  reply,
  reply_request,
  defer,
  redeem,
  set_timeout,
  cancel_timeout,
  set_idle_timeout,
  cancel_idle_timeout,
  watch,
  unwatch,
  // For all but places.
  kill,
  fail,
  // For plain actors.
  become,
  migrate,
  // For places and agents.
  look_at_place,
  look_around,
  meet,
  rebuild,
  nudge,
  slay,
  bear,
  // For agents.
  walk,
  jump,
  seek,
  count
};

template <class Enum>
inline constexpr auto count_of = static_cast<std::size_t>(Enum::count);

/// One line of `each_step`.
struct collective_call {
  enum { places, mites, mites_twice, bees, mixed, exchange, manage_all, count } what;
  int reach = 0;
  neighborhood around;
};

struct world_plan {
  point size;
  bool wraps = false;
  bool is_sequential = false;
  kind ground = kind::meadow;
  std::uint64_t per_tile = 0;
  /// Where the first ones stand. Without any first bees, the world lacks that type.
  std::vector<point> mites;
  std::vector<point> bees;
  std::vector<collective_call> script;

  /// Row by row.
  std::vector<point> positions() const;
  neighborhood any_neighborhood(auto& random, int most_radius) const {
    const bool suits_hexagons = !wraps || size.y % 2 == 0;
    return {neighborhood::kind(random.below(suits_hexagons ? 3 : 2)), random.chance(0.5),
            random.between(0, most_radius)};
  }
};

class program {
public:
  explicit program(std::uint64_t from);

  const std::vector<verb>& rule(kind role, trigger cause) const {
    return rules_[static_cast<std::size_t>(role)][static_cast<std::size_t>(cause)];
  }

  std::uint64_t founders() const { return founders_per_kind * plain_kinds; }
  /// By then all mail has arrived.
  std::uint64_t last_step() const { return horizon + 6; }

  std::uint64_t seed = 0;
  /// Nobody acts after this step.
  std::uint64_t horizon = 0;
  std::uint64_t founders_per_kind = 0;
  std::uint64_t block_size = 0;
  std::optional<world_plan> world;

private:
  std::array<std::array<std::vector<verb>, count_of<trigger>>, count_of<kind>> rules_;
};

}  // namespace throng::test::reference
