#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <thread>

#include "throng/engine/simulation.hpp"

namespace throng::cli {

/// A bar with the time left; only the step and the time so far if the last step is not known.
std::string progress_line(std::uint64_t step, std::optional<std::uint64_t> last_step,
                          double elapsed_seconds);

/// Keeps that line on the terminal until the thread is destroyed, which erases it at once. It
/// stays away from short runs, from logs, and from a standard error that is no terminal.
[[nodiscard]] std::jthread show_progress(const simulation& running,
                                         std::optional<std::uint64_t> last_step);

}  // namespace throng::cli
