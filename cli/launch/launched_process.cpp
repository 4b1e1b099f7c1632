#include "throng/cli/launch/launched_process.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <fmt/format.h>
#include <poll.h>

#include "throng/cli/launch/launcher.hpp"
#include "throng/cli/launch/lifeline.hpp"
#include "throng/cli/launch/ssh.hpp"
#include "throng/cli/system/build_id.hpp"
#include "throng/cli/system/console.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::cli {
namespace {

/// ssh ends its complaints with the cause and the outcome, after any banner.
std::string_view last_two_lines(std::string_view text) {
  text = detail::trimmed(text);
  const std::size_t last = text.rfind('\n');
  return last == text.npos ? text : text.substr(text.rfind('\n', last - 1) + 1);
}

/// As typed if possible, since a link may lead elsewhere on another host, and names the model.
std::string path_of_program(std::string_view typed) {
  namespace fs = std::filesystem;
  const fs::path self = "/proc/self/exe";
  std::error_code ignored;
  const bool is_path = typed.find('/') != typed.npos && fs::equivalent(typed, self, ignored);
  return is_path ? fs::path(typed) : fs::read_symlink(self);
}

}  // namespace

launched_process::launched_process(std::optional<unsigned> rank, std::string host,
                                   const deployment& where, const std::vector<std::string>& command)
    : process(host.empty() ? command : over_ssh(where, host, command),
              host.empty() ? child::manner{.is_twin = true}
                           : child::manner{.has_own_session = true, .dies_with_parent = true}),
      rank_(rank),
      host_(std::move(host)),
      where_(where) {}

std::string launched_process::name() const {
  return fmt::format("{} ({})", rank_ ? fmt::format("space {}", *rank_) : "a worker",
                     host_.empty() ? fmt::format("process {}", process.id()) : host_);
}

std::vector<notice> launched_process::listen() {
  std::vector<notice> news;
  if (has_ended()) return news;
  // Asked first, so that all it wrote before it exited is in the pipes. Their end is no sign,
  // since a process of its own may hold them open.
  const std::optional<int> status = process.status();
  const std::uint64_t bytes_before = process.out.bytes_read();
  read_errors();
  read_output(news);
  if (status) ending_ = ending_of(*status);
  pass_on_printed();
  if (status && !fault_ && !(has_finished_ && *status == 0)) fault_ = early_exit();
  count_silence(process.out.bytes_read() != bytes_before);
  return news;
}

void launched_process::send(std::string_view bytes) {
  if (fault_ || process.send(bytes, where_.join_deadline)) return;
  give_up("took nothing from the launcher within --join-deadline");
}

// Its peers miss a suspended space sooner, but it has none before it joins or after they leave.
void launched_process::count_silence(bool was_heard) {
  const clock::time_point before = std::exchange(listened_at_, clock::now());
  // A longer pause was our own.
  silence_ += std::min<clock::duration>(listened_at_ - before, heartbeat_period);
  const bool is_awaited = has_started_ && !has_ended() && (!has_finished_ || rank_ == 0);
  if (was_heard || !is_awaited) silence_ = {};
  const std::chrono::duration<double> limit = 2 * where_.peer_deadline + 6 * heartbeat_period;
  if (!fault_ && silence_ > limit) give_up(fmt::format("was silent for {:g} s", limit.count()));
}

void launched_process::give_up(std::string_view why) {
  fault_ = {.status = run_failed,
            .cause = fmt::format("{} {}", name(), why),
            .is_symptom = true,
            .lost_space = rank_};
}

void launched_process::read_errors() {
  const std::string lines = process.err.take_lines();
  if (has_started_) {
    print_diagnostics(lines);
  } else {
    prelude_ += lines;
  }
}

void launched_process::read_output(std::vector<notice>& news) {
  const std::string lines = process.out.take_lines();
  for (auto& [text, told] : split_notices(lines)) {
    (has_finished_ && rank_ == 0 ? report_ : has_started_ ? printed_ : prelude_) += text;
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
      has_complained_ = true;
      fault_ = {static_cast<exit_status>(told->number), told->text};
    } else if (told->kind == notice::failed_by_loss) {
      fault_ = {.status = run_failed, .cause = told->text, .is_symptom = true};
      if (told->number >= 0) fault_->lost_space = told->number;
    } else if (told->kind != notice::heartbeat) {
      news.push_back(std::move(*told));
    }
  }
}

void launched_process::pass_on_printed() {
  const std::size_t whole = has_ended() ? printed_.size() : printed_.rfind('\n') + 1;
  if (whole != 0) print_output(std::string_view{printed_}.substr(0, whole));
  printed_.erase(0, whole);
}

failure launched_process::early_exit() const {
  const std::string_view complaint = last_two_lines(prelude_);
  const std::string cause =
      has_started_ ? fmt::format("{} {} in mid-run", name(), ending_)
                   : fmt::format("{} did not start: {}", name(),
                                 complaint.empty() ? "it " + ending_ : std::string(complaint));
  return {.status = run_failed, .cause = cause, .lost_space = rank_};
}

std::vector<std::string> command_to_launch(const invocation& call) {
  std::vector<std::string> command{path_of_program(call.path)};
  command.insert(command.end(), call.words.begin(), call.words.end());
  command.emplace_back(launched_flag);
  return command;
}

void await_any(std::span<const launched_process* const> processes) {
  std::vector<pollfd> streams;
  bool is_exit_near = false;
  for (const launched_process* each : processes) {
    if (each->has_ended()) continue;
    streams.push_back({each->process.out.number(), POLLIN, 0});
    streams.push_back({each->process.err.number(), POLLIN, 0});
    is_exit_near |= each->process.out.has_ended();
  }
  ::poll(streams.data(), streams.size(), is_exit_near ? 1 : 50);
}

}  // namespace throng::cli
