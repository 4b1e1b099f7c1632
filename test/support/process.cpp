#include "process.hpp"

#include <cerrno>
#include <csignal>
#include <fstream>
#include <system_error>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace throng::test {
namespace {

int reap(pid_t id) {
  int status = 0;
  while (::waitpid(id, &status, 0) < 0 && errno == EINTR) continue;
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

std::string contents_of(std::FILE* file) {
  if (std::fseek(file, 0, SEEK_SET) != 0) throw std::system_error(errno, std::generic_category());
  std::string text;
  for (int c = std::getc(file); c != EOF; c = std::getc(file)) text += static_cast<char>(c);
  return text;
}

}  // namespace

process::process(std::vector<std::string> words) {
  if (!out_ || !err_) throw std::system_error(errno, std::generic_category(), "tmpfile");
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t streams;
  ::posix_spawn_file_actions_init(&streams);
  ::posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  ::posix_spawn_file_actions_adddup2(&streams, ::fileno(out_.get()), STDOUT_FILENO);
  ::posix_spawn_file_actions_adddup2(&streams, ::fileno(err_.get()), STDERR_FILENO);
  const int error = ::posix_spawnp(&id_, argv[0], &streams, nullptr, argv.data(), environ);
  ::posix_spawn_file_actions_destroy(&streams);
  if (error != 0) throw std::system_error(error, std::generic_category(), words[0]);
}

process::~process() {
  if (id_ == 0) return;
  send(SIGKILL);
  reap(id_);
}

void process::send(int signal) const {
  if (id_ != 0) ::kill(id_, signal);
}

// By a new path, since the child shares the position of ours.
std::string process::errors_so_far() const {
  std::ifstream file("/proc/self/fd/" + std::to_string(::fileno(err_.get())));
  return {std::istreambuf_iterator<char>{file}, {}};
}

process_result process::wait() {
  const int status = reap(id_);
  id_ = 0;
  return {status, contents_of(out_.get()), contents_of(err_.get())};
}

}  // namespace throng::test
