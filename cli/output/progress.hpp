#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "throng/engine/simulation.hpp"

namespace throng::cli {

/// A bar with the time left; only the step and the time so far if the last step is not known.
std::string progress_line(std::uint64_t step, std::optional<std::uint64_t> last_step,
                          double elapsed_seconds, std::uint64_t first_step = 0);

/// The same for any count of things: `[==  ] run 5 of 10, 3 s left`.
std::string progress_bar(std::string_view noun, std::uint64_t done, std::uint64_t all,
                         double elapsed_seconds, std::uint64_t done_at_start);

/// Shows a line in place of the last, and "" erases it. Null where there is no terminal.
using status_sink = void (*)(std::string_view line);

/// Keeps that line in view until the thread is destroyed, which erases it at once. It stays away
/// from short runs and from logs.
[[nodiscard]] std::jthread show_progress(const simulation& running,
                                         std::optional<std::uint64_t> last_step, status_sink show);

}  // namespace throng::cli
