#include "throng/cli/launch/launcher.hpp"

#include <filesystem>
#include <future>

#include "throng/cli/launch/supervisor.hpp"
#include "throng/cli/system/console.hpp"

namespace throng::cli {
namespace {

void refuse_streams(std::span<const argument> arguments) {
  for (const auto& [name, value, origin] : arguments) {
    std::error_code ignored;
    if (value == "/dev/stdin" || value.starts_with("/dev/fd/") ||
        std::filesystem::is_fifo(value, ignored)) {
      throw input_error(origin + ": several spaces cannot read one stream; save it as a file");
    }
  }
}

std::optional<failure> see_through(const invocation& call, const request& asked, recovery& past,
                                   const std::stop_token& stop, const std::stop_token& halt) try {
  std::optional<custodian> keeper;
  const bool has_folders = asked.out || asked.checkpoint || !asked.options.resume.empty();
  if (asked.where.hosts && has_folders) keeper.emplace(asked);
  for (;;) {
    fleet crew(call, asked.where, past.hosts());
    supervisor attempt(call.program, asked, crew, past, keeper);
    std::optional<failure> fault = attempt.watch(stop, halt);
    const bool goes_on = fault && past.rolls_back(*fault, crew.spaces());
    attempt.dismiss();
    if (has_status_line()) show_status("");
    if (!goes_on) return fault;
  }
} catch (...) {
  return current_failure();
}

}  // namespace

void launch(const invocation& call, const request& asked) {
  refuse_streams(asked.options.arguments);
  recovery past(call.program, asked);
  std::stop_source stop;
  std::stop_source halt;
  std::promise<void> all_gone;
  // The wait is bounded, since printing may block. The spaces then learn from our exit.
  const auto clean_up = [&stop, gone = all_gone.get_future().share()] {
    stop.request_stop();
    gone.wait_for(2 * fleet::grace);
  };
  const exit_on_signal interruption(clean_up, [&] {
    if (past.can_wind_down()) halt.request_stop();
    return halt.stop_requested();
  });

  const std::optional<failure> fault =
      see_through(call, asked, past, stop.get_token(), halt.get_token());
  all_gone.set_value();
  if (!fault) return;
  const std::string advice = fault->status == can_resume ? how_to_go_on(call, asked) : "";
  throw_as_error({fault->status, fault->cause + advice});
}

}  // namespace throng::cli
