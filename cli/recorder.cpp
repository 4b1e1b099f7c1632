#include "throng/cli/recorder.hpp"

#include "throng/cli/output/scribe.hpp"

namespace throng {

std::vector<std::string> record(simulation& run, std::optional<std::uint64_t> steps,
                                const std::optional<std::string>& folder, const recording& plan) {
  if (!steps) run.require_an_end();
  cli::mirror in_place;
  cli::scribe records{run, folder, in_place, plan};
  records.advance(steps);
  return records.finish();
}

}  // namespace throng
