#include "throng/cli/launch/lifeline.hpp"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <istream>
#include <memory>
#include <thread>

#include <ext/stdio_filebuf.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "throng/cli/launch/notice.hpp"
#include "throng/cli/system/build_id.hpp"
#include "throng/cli/system/failure.hpp"

namespace throng::cli {
namespace {

/// A suspended process reads nothing, so the kernel is asked to resume it when the input stirs.
void resume_on_input(int lifeline) {
  ::fcntl(lifeline, F_SETOWN, ::getpid());
  ::fcntl(lifeline, F_SETSIG, SIGCONT);
  ::fcntl(lifeline, F_SETFL, O_ASYNC);
}

[[noreturn]] void keep_beating() {
  for (;;) {
    std::this_thread::sleep_for(heartbeat_period);
    tell_launcher({notice::heartbeat});
  }
}

// Not `read` alone: a socket sends no signal while a thread is reading it.
void await_input(int lifeline) {
  pollfd input{lifeline, POLLIN, 0};
  while (::poll(&input, 1, -1) < 0 && errno == EINTR) continue;
}

void hold_on_to(const line_reader& next_line, const std::stop_source& halt) {
  while (next_line()) halt.request_stop();
  die_with_launcher();
}

}  // namespace

line_reader lines_from(int lifeline) {
  const auto buffer = std::make_shared<__gnu_cxx::stdio_filebuf<char>>(lifeline, std::ios::in);
  return [lifeline, buffer]() -> std::optional<std::string> {
    if (buffer->in_avail() <= 0) await_input(lifeline);
    std::istream input(buffer.get());
    std::string line;
    if (!std::getline(input, line) || input.eof()) return std::nullopt;
    return line;
  };
}

void take_handover(const line_reader& next_line, const request& asked, mirror& folders) try {
  folders.fill(
      asked, [&] { return change_in(next_line().value_or("")); },
      [](const file_change& change) { tell_launcher({notice::file, to_line(change)}); });
} catch (const std::system_error& error) {
  const std::string cause = "cannot work in its TMPDIR: " + error.code().message();
  tell_launcher({notice::failed, cause, run_failed});
  throw reported_failure{run_failed};
}

void die_with_launcher() { ::kill(::getpid(), SIGPIPE); }

int greet_launcher() {
  const int lifeline = ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
  if (std::freopen("/dev/null", "r", stdin) == nullptr) ::close(STDIN_FILENO);
  std::signal(SIGPIPE, SIG_DFL);                        // It may have been inherited as ignored.
  ::prctl(PR_SET_NAME, program_invocation_short_name);  // A twin would show as "exe".
  resume_on_input(lifeline);

  tell_launcher({notice::started, build_id()});
  std::thread(keep_beating).detach();
  return lifeline;
}

invitation attach_to_launcher(const std::stop_source& halt, mirror& folders) {
  const int lifeline = greet_launcher();
  invitation card = read_invitation(lifeline);
  const line_reader next_line = lines_from(lifeline);
  if (card.brings_folders) take_handover(next_line, make_request(card.arguments), folders);
  std::thread(hold_on_to, next_line, halt).detach();
  return card;
}

}  // namespace throng::cli
