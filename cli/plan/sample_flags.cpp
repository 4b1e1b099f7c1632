#include "throng/cli/plan/sample_flags.hpp"

#include <algorithm>
#include <array>

#include "throng/cli/request/command_line.hpp"
#include "throng/cli/request/flags.hpp"
#include "throng/support/spelling.hpp"

namespace throng::cli::planning {
namespace {

constexpr std::array<std::string_view, 7> costly_extras{
    "log", "snapshot-every", "snapshot-at", "frame-every", "checkpoint", "hosts", "job-dir"};

/// A flag that has no place in the manifest stays out unless it is named here. So a new one that
/// writes or connects somewhere cannot reach a sample by oversight.
bool suits_samples(const argument& given, const request& run) {
  const flag* row = find_flag(given.name);
  if (row == nullptr) return true;
  if (row->name == "record-every") return run.out.has_value();
  if (row->name == "spaces") return !run.where.coordinator;
  if (std::ranges::count(costly_extras, row->name) != 0) return false;
  return row->get != nullptr || row->name == "no-balance" || row->name == "spill-dir" ||
         row->name == "transport";
}

/// A sample parks as much of itself as the run will, as long as its cap holds a few blocks.
std::uint64_t shrunk_cap(std::uint64_t cap, double share, std::uint64_t least) {
  return std::max(static_cast<std::uint64_t>(static_cast<double>(cap) * share),
                  std::min(cap, least));
}

}  // namespace

std::vector<argument> sample_arguments(const request& run, const trial& wanted,
                                       const std::filesystem::path& scratch) {
  std::vector<argument> arguments;
  std::ranges::copy_if(run.given, std::back_inserter(arguments),
                       [&](const argument& given) { return suits_samples(given, run); });
  const auto set = [&](const std::string& name, const std::string& value) {
    std::erase_if(arguments,
                  [&](const argument& old) { return detail::same_name(old.name, name); });
    if (!value.empty()) arguments.push_back({name, value});
  };
  for (const argument& size : wanted.sizes) set(size.name, size.value);
  if (wanted.steps) set("steps", std::to_string(*wanted.steps));
  if (wanted.threads) set("threads", std::to_string(*wanted.threads));
  if (wanted.spaces) set("spaces", std::to_string(*wanted.spaces));

  const settings& options = run.options;
  if (options.max_memory != 0) {
    set("max-memory", std::to_string(shrunk_cap(options.max_memory, wanted.share, 8 << 20)));
  }
  if (options.max_live != 0 && options.parking == parking_kind::page) {
    set("max-live", std::to_string(shrunk_cap(options.max_live, wanted.share, 1 << 17)));
  }
  if (run.out) {
    set("out", scratch / "out");
    set("overwrite", "true");
  }
  return arguments;
}

std::vector<std::string> unsampled_flags(const request& run) {
  std::vector<std::string> names;
  for (const std::string_view name : costly_extras) {
    const argument* given = last_named(run.given, name);
    if (given != nullptr && given->value != "none") names.push_back("--" + std::string(name));
  }
  return names;
}

}  // namespace throng::cli::planning
