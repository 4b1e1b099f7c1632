#include "test/reference/journey.hpp"

#include <algorithm>
#include <set>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "test/spaces/in_spaces.hpp"
#include "test/support/scratch_folder.hpp"
#include "throng/support/errors.hpp"

namespace throng::test::reference {
namespace {

struct layout {
  unsigned spaces = 1;
  settings options;
};

layout any_layout(auto& random) {
  layout chosen{random.between(1U, 4U), {.threads = random.between(1U, 3U)}};
  chosen.options.verify = random.chance(0.2);
  if (random.chance(0.4)) chosen.options.max_live = random.between(1U, 24U);
  if (random.chance(0.3)) chosen.options.max_memory = std::uint64_t{1} << random.between(15, 20);
  return chosen;
}

/// Doubles a cap for as long as it is refused.
std::vector<standing> run_leg(layout& on, const auto& run) {
  for (;;) {
    try {
      return in_spaces(on.spaces, on.options, run);
    } catch (const resource_error& refusal) {
      const std::string_view text = refusal.what();
      std::uint64_t& cap =
          text.starts_with("max-live") ? on.options.max_live : on.options.max_memory;
      if (!text.starts_with("max-") || cap == 0 || cap > std::uint64_t{1} << 30) throw;
      cap *= 2;
    }
  }
}

void note_sights(std::map<std::string, bool>& sights, const layout& on, const standing& end) {
  const auto spaces_with = [&](auto figure) {
    return std::ranges::count_if(end.spaces, [&](const auto& each) { return each.*figure != 0; });
  };
  const bool has_parked = spaces_with(&space_figures::parked) != 0;
  sights["paging by max-live"] |= has_parked && on.options.max_memory == 0;
  sights["paging by max-memory"] |= has_parked && on.options.max_live == 0;
  sights["spilling to disk"] |= spaces_with(&space_figures::bytes_spilled) != 0;
  sights["actors in several spaces"] |= spaces_with(&space_figures::actors) > 1;
  sights["resuming"] |= end.first_step != 0;
}

}  // namespace

journey::journey(const program& code, const std::string& scheduler) {
  auto random = random_for(code.seed, 0);
  std::set<std::uint64_t> stops{code.last_step()};
  for (int left = random.between(0, 2); left != 0; --left) stops.insert(random.below(code.horizon));

  const scratch_folder folder;
  std::string saved;
  for (const std::uint64_t stop : stops) {
    layout on = any_layout(random);
    on.options.seed = code.seed;
    on.options.scheduler = scheduler;
    on.options.resume = saved;
    saved = folder.path(std::to_string(stop));
    const auto describe = [&] {
      return fmt::format(
          "{}\n  to step {} on {} spaces of {} threads, max-live {}, max-memory {}{}", route, stop,
          on.spaces, on.options.threads, on.options.max_live, on.options.max_memory,
          on.options.verify ? ", verified" : "");
    };
    INFO(describe());
    const auto ends = run_leg(on, [&](const settings& options) {
      return simulate({&code, &book}, options, stop, saved);
    });
    route = describe();
    end = ends.front();
    REQUIRE(end.digest == ends.back().digest);
    note_sights(sights, on, end);
  }
}

}  // namespace throng::test::reference
