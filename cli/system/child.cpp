#include "throng/cli/system/child.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

namespace throng::cli {
namespace {

int checked(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  return result;
}

struct channel {
  descriptor ours;
  descriptor theirs;
};

channel make_pipe() {
  std::array<int, 2> ends{};
  checked(::pipe2(ends.data(), O_CLOEXEC));
  return {descriptor{ends[0]}, descriptor{ends[1]}};
}

/// Unlike a pipe, a socket can be written without the risk of SIGPIPE.
channel make_socket() {
  std::array<int, 2> ends{};
  checked(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()));
  return {descriptor{ends[0]}, descriptor{ends[1]}};
}

/// Runs between fork and exec, where nothing may allocate.
[[noreturn]] void become(char* const* argv, child::manner how) {
  if (how.has_own_session) ::setsid();
  if (how.dies_with_parent) ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::execvp(how.is_twin ? "/proc/self/exe" : argv[0], argv);
  const char* cause = ::strerrordesc_np(errno);
  const descriptor errors{STDERR_FILENO};
  for (const char* part : std::array<const char*, 3>{argv[0], ": ", cause}) errors.write(part);
  ::_exit(127);
}

}  // namespace

void allow_all_descriptors() {
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &limit);
}

std::string ending_of(int wait_status) {
  if (WIFEXITED(wait_status)) return fmt::format("exited with status {}", WEXITSTATUS(wait_status));
  const int signal = WTERMSIG(wait_status);
  return fmt::format("was ended by signal {} ({})", signal, ::strsignal(signal));
}

line_source::line_source(descriptor pipe) : pipe_(std::move(pipe)) {
  ::fcntl(pipe_.number(), F_SETFL, O_NONBLOCK);
}

std::string line_source::take_lines() {
  std::array<char, 1 << 16> chunk;
  // Enough to empty any pipe, yet a child that never pauses does not keep us here.
  for (int reads_left = 17; reads_left > 0; --reads_left) {
    const ssize_t count = ::read(pipe_.number(), chunk.data(), chunk.size());
    ended_ = count == 0;
    if (count <= 0) break;
    bytes_read_ += static_cast<std::size_t>(count);
    unfinished_.append(chunk.data(), static_cast<std::size_t>(count));
  }
  const std::size_t whole = ended_ ? unfinished_.size() : unfinished_.rfind('\n') + 1;
  std::string lines = unfinished_.substr(0, whole);
  unfinished_.erase(0, whole);
  return lines;
}

struct child::streams {
  channel in = make_socket();
  channel out = make_pipe();
  channel err = make_pipe();
};

child::child(std::vector<std::string> words, manner how) : child(words, how, streams{}) {}

child::child(std::vector<std::string>& words, manner how, streams ends)
    : out(std::move(ends.out.ours)),
      err(std::move(ends.err.ours)),
      input_(std::move(ends.in.ours)) {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  id_ = checked(::fork());
  if (id_ != 0) return;
  ::dup2(ends.in.theirs.number(), STDIN_FILENO);
  ::dup2(ends.out.theirs.number(), STDOUT_FILENO);
  ::dup2(ends.err.theirs.number(), STDERR_FILENO);
  become(argv.data(), how);
}

child::~child() { kill(); }

bool child::send(std::string_view bytes, std::chrono::milliseconds patience) const {
  pollfd room{input_.number(), POLLOUT, 0};
  while (!bytes.empty()) {
    if (::poll(&room, 1, static_cast<int>(patience.count())) == 0) return false;
    const ssize_t sent = ::send(room.fd, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent < 0 && errno != EAGAIN) break;
    if (sent > 0) bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

void child::end_input() const { ::shutdown(input_.number(), SHUT_WR); }

std::optional<int> child::status() {
  if (int found = 0; !status_ && ::waitpid(id_, &found, WNOHANG) == id_) status_ = found;
  return status_;
}

void child::kill() {
  if (status()) return;
  ::kill(-id_, SIGKILL);  // A remote shell leads a group, which may hold its proxy.
  ::kill(id_, SIGKILL);
  int found = 0;
  while (::waitpid(id_, &found, 0) < 0 && errno == EINTR) continue;
  status_ = found;
}

}  // namespace throng::cli
