#include "throng/cli/launch/lifeline.hpp"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <istream>
#include <thread>

#include <ext/stdio_filebuf.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "throng/cli/failure.hpp"
#include "throng/cli/launch/fingerprints.hpp"
#include "throng/cli/launch/notice.hpp"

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

bool await_word(int lifeline) {
  // Not `read` alone: a socket sends no signal while a thread is reading it.
  pollfd input{lifeline, POLLIN, 0};
  while (::poll(&input, 1, -1) < 0 && errno == EINTR) continue;
  char word = 0;
  return ::read(lifeline, &word, 1) == 1;
}

void hold_on_to(int lifeline, const std::stop_source& halt) {
  while (await_word(lifeline)) halt.request_stop();
  // Not SIGTERM, which would ask for a checkpoint that the job can no longer write.
  ::kill(::getpid(), SIGPIPE);
}

/// Reading ahead takes nothing else, since no word follows until the job has gathered.
void take_handover(int lifeline, const invitation& card, mirror& folders) try {
  __gnu_cxx::stdio_filebuf<char> buffer(::fcntl(lifeline, F_DUPFD_CLOEXEC, 0), std::ios::in);
  std::istream lines(&buffer);
  const auto receive = [&] {
    std::string line;
    std::getline(lines, line);
    return change_in(line);
  };
  folders.fill(make_request(card.arguments), receive,
               [](const file_change& change) { tell_launcher({notice::file, to_line(change)}); });
} catch (const std::system_error& error) {
  const std::string cause = "cannot work in its TMPDIR: " + error.code().message();
  tell_launcher({notice::failed, cause, run_failed});
  throw reported_failure{run_failed};
}

}  // namespace

int greet_launcher() {
  const int lifeline = ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
  if (std::freopen("/dev/null", "r", stdin) == nullptr) ::close(STDIN_FILENO);
  std::signal(SIGPIPE, SIG_DFL);  // It may have been inherited as ignored.
  resume_on_input(lifeline);

  tell_launcher({notice::started, build_id()});
  std::thread(keep_beating).detach();
  return lifeline;
}

invitation attach_to_launcher(const std::stop_source& halt, mirror& folders) {
  const int lifeline = greet_launcher();
  invitation card = read_invitation(lifeline);
  if (card.brings_folders) take_handover(lifeline, card, folders);
  std::thread(hold_on_to, lifeline, halt).detach();
  return card;
}

}  // namespace throng::cli
