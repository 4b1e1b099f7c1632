#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "throng/cli/request/flags.hpp"
#include "throng/cli/request/named_model.hpp"
#include "throng/cli/request/own_flags.hpp"
#include "throng/cli/request/request.hpp"

namespace throng::cli::sweep {

inline constexpr std::uint64_t max_runs = 10'000'000;
/// The most that a process takes beside its model.
inline constexpr std::uint64_t least_share_bytes = 64 << 20;

enum class policy_kind : std::uint8_t { fifo, fair, express };

/// Everything that the user asked of a sweep.
struct sweep_request {
  std::vector<argument> varied;
  std::optional<std::string> design;
  std::uint64_t replicates = 1;
  /// On each machine.
  std::optional<unsigned> jobs;
  std::optional<std::uint64_t> memory;
  policy_kind policy = policy_kind::fifo;
  double express_seconds = 1;
  double checkpoint_seconds = 10;
  bool has_run_folders = false;
  /// The flags of `run`. Those for folders, hosts and JSON apply to the sweep as a whole.
  request common;
};

/// Throws `input_error` for a bad flag, or one of `run` that a sweep cannot take.
sweep_request read_sweep_request(const named_model& model, std::span<const std::string_view> words);

std::span<const own_flag<sweep_request>> sweep_flags();

/// Whether a flag of `run` is handed to each run, as parameters are.
bool is_for_each_run(std::string_view name);
/// Whether it asks for files that only a run with a folder has.
bool is_about_records(std::string_view name);

}  // namespace throng::cli::sweep
