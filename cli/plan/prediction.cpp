#include <algorithm>
#include <utility>

#include "throng/cli/plan/ladder.hpp"
#include "throng/cli/plan/plan.hpp"
#include "throng/cli/plan/size_search.hpp"

namespace throng::cli::planning {
namespace {

double unsampled_reading(std::span<const size_parameter> sizes, double share, const sampler& runs) {
  double seconds = 0;
  for (const size_parameter& size : sizes) {
    if (!size.sampler) continue;
    seconds += size.sampler->extra_seconds_to_read(size.sampler->take(share, runs.scratch()));
  }
  return seconds;
}

}  // namespace

std::vector<sample> prediction::samples() const {
  std::vector<sample> all;
  if (measured.smallest.asked.share < measured.by_size.front().asked.share) {
    all.push_back(measured.smallest);
  }
  for (const auto series : std::initializer_list<std::span<const sample>>{
           measured.by_size, measured.by_threads.on_one, measured.by_threads.on_several,
           measured.by_spaces.on_one, measured.by_spaces.on_several, measured.by_steps}) {
    all.insert(all.end(), series.begin(), series.end());
  }
  return all;
}

prediction predict(const std::string& model_word, const model_description& model,
                   const plan_request& asked) {
  sampler runs(model_word, model, asked);
  std::vector<size_parameter> sizes = shrinkable_parameters(model, asked.run, asked.scale);
  if (!asked.scale) sizes = find_size(std::move(sizes), runs);
  const bool is_shopping = asked.catalog.has_value();
  survey measured = take_survey(sizes, runs, {is_shopping, is_shopping && asked.max_machines > 1});
  forecast whole(measured, {.steps = planned_steps(runs),
                            .memory_cap = asked.run.options.max_memory,
                            .unsampled_seconds =
                                unsampled_reading(sizes, measured.by_size.back().asked.share, runs),
                            .is_scattered = std::ranges::count(sizes, size_parameter::graph,
                                                               &size_parameter::kind) != 0});
  return {std::move(sizes), std::move(measured), std::move(whole)};
}

}  // namespace throng::cli::planning
