#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "throng/cli/sweep/factors.hpp"
#include "throng/cli/sweep/flags.hpp"

namespace throng::cli::sweep {

/// The runs of a sweep, numbered from 0. A *point* has one level of each factor, the last changing
/// fastest, and its replicates follow each other.
class run_matrix {
public:
  /// Throws `input_error` if a name is varied twice.
  run_matrix(std::vector<factor> factors, const sweep_request& asked);
  run_matrix(run_matrix&&) = default;

  std::uint64_t points() const { return points_; }
  std::uint64_t runs() const { return points_ * replicates_; }
  std::uint64_t point_of(std::uint64_t run) const { return run / replicates_; }
  std::uint64_t replicate_of(std::uint64_t run) const { return run % replicates_; }
  std::uint64_t seed_of(std::uint64_t run) const;

  std::span<const factor> factors() const { return factors_; }
  std::string_view queue_of(std::uint64_t run) const;

  /// Calls `visit(variable, value)` for each variable but the seed.
  void for_each_value(std::uint64_t run, const auto& visit) const {
    for (std::size_t nth = 0; nth < factors_.size(); ++nth) {
      for (const variable& each : factors_[nth].variables) {
        if (&each != seeds_) visit(each, each.values[level_of(run, nth)]);
      }
    }
  }

  /// Calls `visit(name, text)` for the design's queue and remarks.
  void for_each_remark(std::uint64_t run, const auto& visit) const {
    if (factors_.empty()) return;
    if (has_queues()) visit("queue", queue_of(run));
    for (const auto& [name, texts] : factors_[0].remarks) visit(name, texts[level_of(run, 0)]);
  }

private:
  bool has_queues() const { return !factors_.empty() && !factors_[0].queues.empty(); }
  std::size_t level_of(std::uint64_t run, std::size_t nth) const {
    return point_of(run) / strides_[nth] % factors_[nth].levels;
  }

  /// A design comes first.
  std::vector<factor> factors_;
  std::vector<std::uint64_t> strides_;
  std::uint64_t points_ = 1;
  std::uint64_t replicates_;
  std::uint64_t seed_;
  /// Null unless the seed is varied.
  const variable* seeds_ = nullptr;
  std::size_t factor_of_seeds_ = 0;
};

/// Reads the factors. Throws `input_error`, naming where it was written, for any value that the
/// model or the runner would refuse by its form or range.
run_matrix matrix_for(const named_model& model, const sweep_request& asked);

}  // namespace throng::cli::sweep
