#include "throng/cli/launch/launched_space.hpp"

#include <cstring>
#include <utility>

#include <fmt/format.h>
#include <sys/wait.h>

#include "throng/cli/console.hpp"
#include "throng/cli/launch/fingerprints.hpp"
#include "throng/io/text_scan.hpp"

namespace throng::cli {
namespace {

/// ssh ends its complaints with the cause and the outcome, after any banner.
std::string_view last_two_lines(std::string_view text) {
  text = detail::trimmed(text);
  const std::size_t last = text.rfind('\n');
  return last == text.npos ? text : text.substr(text.rfind('\n', last - 1) + 1);
}

std::string ending_of(int wait_status) {
  if (WIFEXITED(wait_status)) return fmt::format("exited with status {}", WEXITSTATUS(wait_status));
  const int signal = WTERMSIG(wait_status);
  return fmt::format("was ended by signal {} ({})", signal, ::strsignal(signal));
}

}  // namespace

launched_space::launched_space(unsigned rank, std::string host, std::vector<std::string> command)
    : process(std::move(command), host.empty() ? child::plain : child::remote_shell),
      rank_(rank),
      host_(std::move(host)) {}

std::string launched_space::name() const {
  return host_.empty() ? fmt::format("space {} (process {})", rank_, process.id())
                       : fmt::format("space {} ({})", rank_, host_);
}

std::vector<notice> launched_space::listen() {
  std::vector<notice> news;
  if (has_ended_) return news;
  // Asked first, so that all it wrote before it exited is in the pipes. Their end is no sign,
  // since a process of its own may hold them open.
  const std::optional<int> status = process.status();
  read_errors();
  read_output(news);
  has_ended_ = status.has_value();
  if (has_ended_ && !fault_) fault_ = fault_in(*status);
  return news;
}

void launched_space::send(std::string_view bytes, std::chrono::milliseconds patience) {
  if (fault_ || process.send(bytes, patience)) return;
  fault_ = {.status = run_failed,
            .cause = name() + " took nothing from the launcher within --join-deadline",
            .is_symptom = true,
            .lost_space = rank_};
}

void launched_space::read_errors() {
  const std::string lines = process.err.take_lines();
  if (has_started_) {
    print_diagnostics(lines);
  } else {
    prelude_ += lines;
  }
}

void launched_space::read_output(std::vector<notice>& news) {
  const std::string lines = process.out.take_lines();
  std::string printed;
  for (auto& [text, told] : split_notices(lines)) {
    (has_finished_ && rank_ == 0 ? report_ : has_started_ ? printed : prelude_) += text;
    if (!told) continue;
    if (told->kind == notice::started) {
      has_started_ = true;
      print_diagnostics(prelude_);
      if (told->text != build_id()) {
        fault_ = {bad_input, name() + " runs another build of the program; copy this one there"};
      }
    } else if (told->kind == notice::finished) {
      has_finished_ = true;
    } else if (told->kind == notice::failed) {
      fault_ = {static_cast<exit_status>(told->number), told->text};
    } else if (told->kind == notice::failed_by_loss) {
      fault_ = {.status = run_failed, .cause = told->text, .is_symptom = true};
      if (told->number >= 0) fault_->lost_space = told->number;
    } else {
      news.push_back(std::move(*told));
    }
  }
  if (!printed.empty()) print_output(printed);
}

std::optional<failure> launched_space::fault_in(int wait_status) const {
  if (has_finished_ && wait_status == 0) return std::nullopt;
  const std::string ending = ending_of(wait_status);
  const std::string_view complaint = last_two_lines(prelude_);
  const std::string cause =
      has_started_ ? fmt::format("{} {} in mid-run", name(), ending)
                   : fmt::format("{} did not start: {}", name(),
                                 complaint.empty() ? "it " + ending : std::string(complaint));
  return {{.status = run_failed, .cause = cause, .lost_space = rank_}};
}

}  // namespace throng::cli
