#include "throng/cli/sweep/sweep.hpp"

#include <fmt/format.h>

#include "throng/cli/launch/launcher.hpp"
#include "throng/cli/sweep/clerk.hpp"
#include "throng/cli/sweep/continuity.hpp"
#include "throng/cli/sweep/dispatcher.hpp"
#include "throng/cli/sweep/summary.hpp"
#include "throng/cli/sweep/worker.hpp"
#include "throng/cli/system/console.hpp"
#include "throng/cli/system/text.hpp"

namespace throng::cli {
namespace sweep {
namespace {

summary do_missing_runs(const brief& sweep, const folder& out, const std::stop_token& halt,
                        const stopwatch& elapsed) {
  journal outcomes(out.path() / journal_name, sweep.matrix.runs());
  errands orders(sweep.asked, sweep.matrix, out.path());
  std::vector<std::uint64_t> missing;
  for (std::uint64_t run = 0; run < sweep.matrix.runs(); ++run) {
    if (!outcomes.has_succeeded(run) || orders.lacks_its_folder(run)) {
      missing.push_back(run);
    } else if (orders.resumes(run)) {
      orders.drop_checkpoints(run);
    }
  }
  const std::uint64_t done_before = sweep.matrix.runs() - missing.size();
  clerk books(sweep, out, outcomes, orders, done_before);
  dispatcher work(sweep, orders, missing,
                  {std::bind_front(&clerk::take, &books), std::bind_front(&clerk::tick, &books)});
  try {
    if (!work.run(halt)) {
      throw halted(fmt::format("stopped with {} of {} done; the same command goes on",
                               grouped(books.done()), counted(sweep.matrix.runs(), "run")));
    }
  } catch (const std::runtime_error&) {
    books.write_all_tables();
    throw;
  }
  books.write_all_tables();
  return {sweep, outcomes, done_before, elapsed.seconds()};
}

summary carry_out(const brief& sweep, const stopwatch& elapsed) {
  folder out(sweep);
  const std::stop_source halt;
  const exit_on_signal interruption([&out] { out.release(); },
                                    [&halt] {
                                      halt.request_stop();
                                      return true;
                                    });
  allow_all_descriptors();
  check_continuity(sweep, out, halt.get_token());
  out.sign();
  return do_missing_runs(sweep, out, halt.get_token(), elapsed);
}

}  // namespace
}  // namespace sweep

std::string run_sweep(const invocation& call, const named_model& model,
                      std::span<const std::string_view> flag_words) {
  if (!flag_words.empty() && flag_words.back() == launched_flag)
    sweep::be_a_worker(call.program, model);
  const stopwatch elapsed;
  const sweep::brief wanted(call, model, flag_words);
  const sweep::summary result = sweep::carry_out(wanted, elapsed);
  const std::string all = counted(wanted.matrix.runs(), "run");
  std::string text = wanted.asked.common.json ? result.json_text() : result.text();
  if (!result.first_failure) return text;
  print_output(text);
  const std::string cause =
      fmt::format("{} of {} failed; runs.csv has the errors", grouped(result.failed), all);
  if (result.succeeded == 0 && result.first_failure->is_bad_input()) throw input_error(cause);
  throw run_error(cause);
}

}  // namespace throng::cli
