#include "throng/cli/sweep/shares.hpp"

#include <algorithm>

namespace throng::cli::sweep {
namespace {

/// What an idle worker holds.
constexpr std::uint64_t idle_bytes = 16 << 20;

}  // namespace

shares::shares(const sweep_request& asked, unsigned cores, std::uint64_t available_bytes,
               std::optional<unsigned> slots, std::uint64_t runs)
    : cores_(cores),
      bytes_(std::min(asked.memory.value_or(available_bytes), available_bytes / 10 * 9)) {
  const unsigned usual = cores / std::max(asked.common.options.threads, 1U);
  const std::uint64_t wanted = asked.jobs.value_or(slots.value_or(usual));
  count_ = static_cast<unsigned>(
      std::max<std::uint64_t>(std::min({wanted, runs, bytes_ / least_share_bytes}), 1));
}

unsigned shares::needed_for(double bytes) const {
  unsigned taken = 1;
  while (taken < count_ && static_cast<double>(bytes_of(taken)) < bytes) ++taken;
  return taken;
}

std::uint64_t shares::bytes_of(unsigned taken) const {
  return bytes_ / count_ * taken - (taken - 1) * idle_bytes;
}

unsigned shares::threads_of(unsigned taken) const { return std::max(cores_ * taken / count_, 1U); }

std::uint64_t shares::cap() const {
  const std::uint64_t all = bytes_of(count_);
  return all - std::min(least_share_bytes, all / 2);
}

}  // namespace throng::cli::sweep
