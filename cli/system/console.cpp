#include "throng/cli/system/console.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <system_error>

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "throng/cli/system/signals.hpp"
#include "throng/cli/system/text.hpp"

namespace throng::cli {
namespace {

bool put(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

std::size_t terminal_columns() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

void print_output(std::string_view text) {
  const scoped_handler closed_pipe_is_an_error(SIGPIPE, SIG_IGN);
  if (put(stdout, text)) return;
  throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

void print_error(std::string_view program, std::string_view text) {
  put(stderr, as_one_line(fmt::format("{}: {}", program, text)) + '\n');
}

void print_diagnostics(std::string_view text) { put(stderr, text); }

bool has_status_line() {
  const char* terminal = std::getenv("TERM");
  return ::isatty(STDERR_FILENO) != 0 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

void show_status(std::string_view text) {
  // A line that wrapped could not be erased.
  put(stderr, fmt::format("\r{}\033[K", text.substr(0, terminal_columns() - 1)));
}

void interject(std::string_view program, std::string_view text) {
  if (has_status_line()) show_status("");
  print_error(program, text);
}

}  // namespace throng::cli
