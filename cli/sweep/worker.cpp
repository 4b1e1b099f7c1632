#include "throng/cli/sweep/worker.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

#include <fmt/format.h>

#include "throng/cli/launch/lifeline.hpp"
#include "throng/cli/sweep/attempt.hpp"
#include "throng/cli/sweep/in_tray.hpp"
#include "throng/cli/sweep/lines.hpp"
#include "throng/cli/system/file_hash.hpp"
#include "throng/cli/system/signals.hpp"
#include "throng/schedulers/thread_limits.hpp"
#include "throng/support/memory.hpp"

namespace throng::cli::sweep {
namespace {

/// In this time a run can take some tens of megabytes.
constexpr std::chrono::milliseconds inspection_period{10};

void require_same(const Inputs& inputs) {
  for (const Argument& file : inputs.files()) {
    if (file_hash(file.name()) == file.value()) continue;
    throw input_error(fmt::format("its {} differs from that of this machine", file.name()));
  }
}

class worker_process {
public:
  worker_process(const std::string& program, const named_model& model)
      : model_(model), part_(program) {}

  [[noreturn]] void work() {
    const exit_on_signal interruption([] {},
                                      [this] {
                                        halt_.request_stop();
                                        return true;
                                      });
    const line_reader next_line = lines_from(greet_launcher());
    std::thread([&] { or_else_exit([&] { take_commands(next_line); }); }).detach();
    std::thread([this] { keep_inspecting(); }).detach();
    or_else_exit([this] {
      while (const Order* order = tray_.begin(halt_.get_token())) {
        tray_.finish(attempt(model_, *order, tray_.batch(), part_, halt_.get_token()));
      }
    });
    tell_launcher({notice::finished});
    std::_Exit(done);  // The other threads never end.
  }

private:
  static void or_else_exit(const auto& action) try {
    action();
  } catch (const reported_failure& reported) {
    std::_Exit(reported.status);
  } catch (...) {
    const failure fault = current_failure();
    tell_launcher({notice::failed, fault.cause, fault.status});
    std::_Exit(fault.status);
  }

  void take_commands(const line_reader& next_line) {
    while (const std::optional<std::string> line = next_line()) {
      auto command = message_in<Command>(*line);
      if (command.has_survey()) {
        require_same(command.survey());
        tell_launcher({notice::surveyed, to_line(survey_here())});
      }
      if (command.halt()) halt_.request_stop();
      if (!command.has_batch()) continue;
      Batch& batch = *command.mutable_batch();
      if (batch.brings_folders()) {
        take_handover(next_line, request_for(model_, batch.orders(0), batch), part_.folders());
      }
      tray_.fill(std::move(batch));
    }
    die_with_launcher();
  }

  [[noreturn]] void keep_inspecting() {
    for (;;) {
      std::this_thread::sleep_for(inspection_period);
      tray_.inspect();
    }
  }

  const named_model& model_;
  role part_;
  in_tray tray_;
  std::stop_source halt_;
};

}  // namespace

Survey survey_here() {
  Survey found;
  found.set_cores(detail::usable_cores());
  found.set_available_bytes(
      static_cast<std::uint64_t>(std::min(detail::available_memory(), 0x1p62)));
  return found;
}

void be_a_worker(const std::string& program, const named_model& model) {
  worker_process(program, model).work();
}

}  // namespace throng::cli::sweep
