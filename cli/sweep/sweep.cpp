#include "throng/cli/sweep/sweep.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "throng/cli/console.hpp"
#include "throng/cli/launch/launcher.hpp"
#include "throng/cli/sweep/clerk.hpp"
#include "throng/cli/sweep/dispatcher.hpp"
#include "throng/cli/sweep/summary.hpp"
#include "throng/cli/sweep/worker.hpp"
#include "throng/cli/text.hpp"

namespace throng::cli {
namespace sweep {
namespace {

bool are_alike(const Outcome& one, const Outcome& other) {
  const auto bytes = [](const Result& result) { return result.SerializeAsString(); };
  return one.digest() == other.digest() &&
         std::ranges::equal(one.results(), other.results(), {}, bytes, bytes);
}

/// A program that has been built again may or may not hold the same model. Since runs repeat to the
/// bit, one of them can tell.
void check_with_witness(const brief& sweep, folder& out, const std::stop_token& halt) {
  const std::optional<Outcome> before =
      journal(out.path() / journal_name, sweep.matrix.runs()).quickest();
  if (!before || before->digest().empty()) return;
  const std::uint64_t run = before->run();
  errands orders(sweep.asked, sweep.matrix, std::nullopt);
  std::optional<Outcome> now;
  dispatcher(sweep, orders, {&run, 1}, {[&](const Outcome& outcome) { now = outcome; }, [] {}})
      .run(halt);
  if (!now) throw halted("stopped; the same command goes on");
  if (are_alike(*before, *now)) return;
  out.give_up_earlier(
      fmt::format("{} holds the runs of another build, and this one does not repeat run {}{}",
                  out.path().string(), run, now->error().empty() ? "" : " (" + now->error() + ")"));
}

summary do_missing_runs(const brief& sweep, const folder& out, const std::stop_token& halt,
                        const stopwatch& elapsed) {
  journal outcomes(out.path() / journal_name, sweep.matrix.runs());
  errands orders(sweep.asked, sweep.matrix, out.path());
  std::vector<std::uint64_t> missing;
  for (std::uint64_t run = 0; run < sweep.matrix.runs(); ++run) {
    if (!outcomes.has_succeeded(run)) {
      missing.push_back(run);
    } else if (orders.resumes(run)) {
      orders.drop_checkpoints(run);
    }
  }
  const std::uint64_t done_before = sweep.matrix.runs() - missing.size();
  clerk books(sweep, out, outcomes, orders, done_before);
  try {
    dispatcher(sweep, orders, missing,
               {std::bind_front(&clerk::take, &books), std::bind_front(&clerk::tick, &books)})
        .run(halt);
  } catch (const run_error&) {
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
  if (out.is_of_other_build()) check_with_witness(sweep, out, halt.get_token());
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
  if (result.missing() != 0) {
    throw halted(fmt::format("stopped with {} of {} done; the same command goes on",
                             grouped(result.succeeded), all));
  }
  std::string text = wanted.asked.common.json ? result.json_text() : result.text();
  if (!result.first_failure) return text;
  print_output(text);
  const std::string cause =
      fmt::format("{} of {} failed; runs.csv has the errors", grouped(result.failed), all);
  if (result.succeeded == 0 && result.first_failure->is_bad_input()) throw input_error(cause);
  throw run_error(cause);
}

}  // namespace throng::cli
