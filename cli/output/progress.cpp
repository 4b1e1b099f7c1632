#include "throng/cli/output/progress.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/format.h>

#include "throng/cli/system/timing.hpp"

namespace throng::cli {
namespace {

constexpr std::chrono::milliseconds first_frame_delay{400};
constexpr std::chrono::milliseconds frame_interval{100};
constexpr int bar_width = 24;

std::string rough_duration(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  if (seconds < 7200) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

std::string progress_line(std::uint64_t step, std::optional<std::uint64_t> last_step,
                          double elapsed_seconds, std::uint64_t first_step) {
  if (last_step.value_or(0) == 0) {
    return fmt::format("step {}, {} so far", step, rough_duration(elapsed_seconds));
  }
  return progress_bar("step", step, *last_step, elapsed_seconds, first_step);
}

std::string progress_bar(std::string_view noun, std::uint64_t done, std::uint64_t all,
                         double elapsed_seconds, std::uint64_t done_at_start) {
  const double share = std::min(1.0, static_cast<double>(done) / static_cast<double>(all));
  const std::string bar(static_cast<std::size_t>(share * bar_width), '=');
  std::string line = fmt::format("[{:{}}] {} {} of {}", bar, bar_width, noun, done, all);
  if (done > done_at_start) {
    const double pace = elapsed_seconds / static_cast<double>(done - done_at_start);
    const auto left = static_cast<double>(all - std::min(done, all));
    line += fmt::format(", {} left", rough_duration(pace * left));
  }
  return line;
}

std::jthread show_progress(const simulation& running, std::optional<std::uint64_t> last_step,
                           status_sink show) {
  if (!running.options().log.empty() || show == nullptr) return {};
  return std::jthread(
      [&running, last_step, show, first = running.step()](const std::stop_token& stop) {
        const stopwatch elapsed;
        if (!sleep_for(first_frame_delay, stop)) return;
        do {
          show(progress_line(running.step(), last_step, elapsed.seconds(), first));
        } while (sleep_for(frame_interval, stop));
        show("");
      });
}

}  // namespace throng::cli
