#include "throng/cli/sweep/run_matrix.hpp"

#include <set>
#include <utility>

#include <fmt/format.h>
#include <xxhash.h>

#include "throng/engine/arguments.hpp"
#include "throng/support/errors.hpp"
#include "throng/support/parse_number.hpp"

namespace throng::cli::sweep {
namespace {

/// Eleven digits, which a spreadsheet shows and keeps whole.
constexpr std::uint64_t seed_range = std::uint64_t{1} << 36;

std::uint64_t derived_seed(std::uint64_t seed, std::uint64_t nth) {
  const std::string text = fmt::to_string(seed);
  return (XXH3_64bits(text.data(), text.size()) + nth) % seed_range;
}

}  // namespace

run_matrix::run_matrix(std::vector<factor> factors, const sweep_request& asked)
    : factors_(std::move(factors)),
      strides_(factors_.size()),
      replicates_(asked.replicates),
      seed_(asked.common.options.seed) {
  std::set<std::string> names;
  for (std::size_t nth = factors_.size(); nth-- > 0;) {
    strides_[nth] = std::exchange(points_, points_ * factors_[nth].levels);
    for (const variable& each : factors_[nth].variables) {
      if (!names.insert(each.name()).second) throw input_error(each.name() + " is varied twice");
      if (each.name() != "seed") continue;
      seeds_ = &each;
      factor_of_seeds_ = nth;
    }
  }
}

std::uint64_t run_matrix::seed_of(std::uint64_t run) const {
  // So a sweep with more replicates begins with the same ones.
  if (seeds_ == nullptr) return derived_seed(seed_, replicate_of(run) * points_ + point_of(run));
  const std::string& text = seeds_->values[level_of(run, factor_of_seeds_)];
  const std::uint64_t given = detail::parse_number<std::uint64_t>(text).value();
  return replicate_of(run) == 0 ? given : derived_seed(given, replicate_of(run));
}

std::string_view run_matrix::queue_of(std::uint64_t run) const {
  return has_queues() ? factors_[0].queues[level_of(run, 0)] : std::string_view{};
}

}  // namespace throng::cli::sweep
