#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <vector>

#include <sys/types.h>

namespace throng::test {

struct process_result {
  /// The exit status, or minus the signal that killed the process.
  int status = 0;
  std::string out;
  std::string err;
};

/// A child process with no input, whose output is kept. One that is never waited for is killed.
class process {
public:
  /// The first word is the program, by its path or a name in PATH.
  explicit process(std::vector<std::string> words);
  process(const process&) = delete;
  process& operator=(const process&) = delete;
  ~process();

  pid_t id() const { return id_; }
  void send(int signal) const;
  std::string errors_so_far() const;
  /// Call it once.
  process_result wait();

private:
  struct file_closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  // Files, since a pipe that nobody reads would fill and stall the child.
  std::unique_ptr<std::FILE, file_closer> out_{std::tmpfile()};
  std::unique_ptr<std::FILE, file_closer> err_{std::tmpfile()};
  pid_t id_ = 0;
};

}  // namespace throng::test
