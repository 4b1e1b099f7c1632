#include "throng/cli/progress.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include <fmt/format.h>

#include "throng/cli/console.hpp"
#include "throng/cli/meters.hpp"

namespace throng::cli {
namespace {

constexpr std::chrono::milliseconds first_frame_delay{400};
constexpr std::chrono::milliseconds frame_interval{100};
constexpr int bar_width = 24;

/// Returns false, without delay, once a stop is requested.
bool sleep_for(std::chrono::milliseconds pause, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any alarm;
  return !alarm.wait_for(lock, stop, pause, [&stop] { return stop.stop_requested(); });
}

std::string rough_duration(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  if (seconds < 7200) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

std::string progress_line(std::uint64_t step, std::optional<std::uint64_t> last_step,
                          double elapsed_seconds) {
  if (last_step.value_or(0) == 0) {
    return fmt::format("step {}, {} so far", step, rough_duration(elapsed_seconds));
  }
  const double done = std::min(1.0, static_cast<double>(step) / static_cast<double>(*last_step));
  const std::string bar(static_cast<std::size_t>(done * bar_width), '=');
  std::string line = fmt::format("[{:{}}] step {} of {}", bar, bar_width, step, *last_step);
  if (step > 0) line += fmt::format(", {} left", rough_duration(elapsed_seconds * (1 / done - 1)));
  return line;
}

std::jthread show_progress(const simulation& running, std::optional<std::uint64_t> last_step) {
  if (!running.options().log.empty() || !has_status_line()) return {};
  return std::jthread([&running, last_step](const std::stop_token& stop) {
    const stopwatch elapsed;
    if (!sleep_for(first_frame_delay, stop)) return;
    do {
      show_status(progress_line(running.step(), last_step, elapsed.seconds()));
    } while (sleep_for(frame_interval, stop));
    show_status("");
  });
}

}  // namespace throng::cli
