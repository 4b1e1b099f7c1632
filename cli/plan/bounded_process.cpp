#include "throng/cli/plan/bounded_process.hpp"

#include <array>
#include <fstream>
#include <utility>

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include "throng/cli/system/child.hpp"
#include "throng/cli/system/signals.hpp"
#include "throng/cli/system/timing.hpp"

namespace throng::cli::planning {
namespace {

/// With that of the spaces that it has launched.
double resident_bytes(pid_t process) {
  double mapped_pages = 0;
  double resident_pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> mapped_pages >> resident_pages;
  double bytes = resident_pages * static_cast<double>(::sysconf(_SC_PAGESIZE));
  std::ifstream children(fmt::format("/proc/{0}/task/{0}/children", process));
  for (pid_t each = 0; children >> each;) bytes += resident_bytes(each);
  return bytes;
}

/// A model may print without end, but its report comes last.
void keep_tail(std::string& kept, line_source& stream) {
  constexpr std::size_t enough = std::size_t{1} << 20;
  const std::string lines = stream.take_lines();
  if (kept.size() > enough && !lines.empty()) kept.clear();
  kept += lines;
}

}  // namespace

process_end run_bounded(std::vector<std::string> command, double max_seconds, double max_bytes) {
  const scoped_handler keep_status(SIGCHLD, SIG_DFL);
  const stopwatch elapsed;
  child process(std::move(command),
                {.is_twin = true, .has_own_session = true, .dies_with_parent = true});
  process.end_input();
  process_end end;
  do {
    std::array<pollfd, 2> streams{
        {{process.out.number(), POLLIN, 0}, {process.err.number(), POLLIN, 0}}};
    ::poll(streams.data(), streams.size(), process.out.has_ended() ? 1 : 10);
    end.status = process.status();
    keep_tail(end.out, process.out);
    keep_tail(end.err, process.err);
    end.seconds = elapsed.seconds();
  } while (!end.status && end.seconds < max_seconds && resident_bytes(process.id()) <= max_bytes);
  return end;
}

}  // namespace throng::cli::planning
