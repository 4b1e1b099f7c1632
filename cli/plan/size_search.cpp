#include "throng/cli/plan/size_search.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace throng::cli::planning {
namespace {

/// Anything smaller is a radius, a window or the like, and costs little if it is a size after all.
constexpr double least_count = 16;
constexpr double least_cells = 256;
/// A parameter is tried at a small value and at this many times that.
constexpr double enlargement = 4;

struct activity_level {
  /// At set-up, before chance has a part in it.
  double actors = 0;
  double messages = 0;
};

/// Tiny runs, in which each candidate is either small or enlarged.
class experiment {
public:
  experiment(std::vector<size_parameter> candidates, sampler& runs)
      : candidates_(std::move(candidates)), runs_(runs) {
    std::erase_if(candidates_, [](const size_parameter& size) {
      return size.units < (size.kind == size_parameter::extent ? least_cells : least_count);
    });
  }

  std::vector<size_parameter> sizes() {
    const std::optional<activity_level> small = find_small_run();
    std::vector<bool> is_size;
    for (const size_parameter& each : candidates_) is_size.push_back(!is_count(each));
    if (small && std::ranges::any_of(candidates_, is_count)) try_counts(*small, is_size);

    std::vector<size_parameter> found;
    for (std::size_t index = 0; index < candidates_.size(); ++index) {
      if (is_size[index]) found.push_back(candidates_[index]);
    }
    // The model may keep its bulk outside actors, or may have refused every tiny run.
    const double least_untried = is_refused_ ? 0 : 10'000;
    if (found.empty() && !candidates_.empty() && candidates_.front().units >= least_untried) {
      found.push_back(candidates_.front());
    }
    return found;
  }

private:
  static bool is_count(const size_parameter& size) { return size.kind == size_parameter::count; }

  /// Drops the candidates that the model objects to, and otherwise grows until it is content.
  std::optional<activity_level> find_small_run() {
    constexpr double most_units = 16'384;
    for (double units = 64; !candidates_.empty() && units <= most_units;) {
      share_ = std::min(units / candidates_.front().units, 1 / enlargement);
      try {
        return level_with(std::vector<bool>(candidates_.size()));
      } catch (const sample_failure& failed) {
        const auto is_blamed = [&](const size_parameter& size) { return blames(failed, size); };
        if (units < most_units || std::erase_if(candidates_, is_blamed) == 0) units *= enlargement;
      }
    }
    is_refused_ = true;
    return std::nullopt;
  }

  /// For a count that is out of range, such as a year, and a file that only looks like a graph.
  bool blames(const sample_failure& failed, const size_parameter& size) const {
    const std::string& cause = failed.fault.cause;
    if (is_count(size)) {
      return &size != candidates_.data() && cause.starts_with(fmt::format("--{}: ", size.name));
    }
    const auto given = std::ranges::find(failed.asked.sizes, size.name, &argument::name);
    return !given->origin.empty() && cause.starts_with(given->value);
  }

  void try_counts(const activity_level& small, std::vector<bool>& is_size) {
    std::optional<activity_level> without = small;
    if (std::ranges::count(is_size, true) != 0) without = level_unless_refused(is_size);
    for (std::size_t index = 0; index < candidates_.size(); ++index) {
      if (!is_count(candidates_[index])) continue;
      is_size[index] = true;
      const std::optional<activity_level> with = level_unless_refused(is_size);
      is_size[index] = with && (!without || adds(small, *without, *with));
      if (is_size[index]) without = with;
    }
  }

  static bool adds(activity_level small, activity_level without, activity_level with) {
    const bool matters = with.actors > without.actors || with.messages > 1.2 * without.messages;
    const bool is_alone = without.actors == small.actors && without.messages == small.messages;
    const auto multiplies = [&](double activity_level::* figure) {
      return small.*figure > 0 && with.*figure > 2.5 * enlargement * small.*figure;
    };
    return matters && (is_alone || !(multiplies(&activity_level::actors) ||
                                     multiplies(&activity_level::messages)));
  }

  std::optional<activity_level> level_unless_refused(const std::vector<bool>& is_enlarged) try {
    return level_with(is_enlarged);
  } catch (const sample_failure&) {
    return std::nullopt;
  }

  std::optional<activity_level> level_with(const std::vector<bool>& is_enlarged) {
    trial tiny{.share = share_, .steps = 0, .threads = 1, .spaces = 1};
    for (std::size_t index = 0; index < candidates_.size(); ++index) {
      const size_parameter& each = candidates_[index];
      const double share =
          std::max(share_, 1 / each.units) * (is_enlarged[index] ? enlargement : 1);
      std::ranges::move(shrunk_to(share, {&each, 1}, runs_.scratch()).sizes,
                        std::back_inserter(tiny.sizes));
    }
    const double patience = runs_.limits().seconds / 20;
    const std::optional<sample> built = runs_.take(tiny, 4 * patience);
    if (!built) return std::nullopt;
    tiny.steps = 2;
    const std::optional<sample> stepped =
        std::ranges::any_of(candidates_, is_count) ? runs_.take(tiny, patience) : std::nullopt;
    return activity_level{built->actors, stepped ? stepped->messages : 0};
  }

  std::vector<size_parameter> candidates_;
  sampler& runs_;
  double share_ = 0;
  bool is_refused_ = false;
};

}  // namespace

std::vector<size_parameter> find_size(std::vector<size_parameter> candidates, sampler& runs) {
  return experiment(std::move(candidates), runs).sizes();
}

}  // namespace throng::cli::planning
