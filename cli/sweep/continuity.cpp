#include "throng/cli/sweep/continuity.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "throng/cli/sweep/dispatcher.hpp"
#include "throng/cli/sweep/journal.hpp"
#include "throng/cli/system/console.hpp"

namespace throng::cli::sweep {
namespace {

/// A file that only failed runs have read may be mended.
std::optional<std::string> changed_input(const brief& sweep, const folder& out,
                                         const journal& outcomes) {
  std::set<std::string> changed;
  for (const auto& [path, file] : sweep.inputs.all()) {
    if (out.earlier().value().has_other_input(path, file.hash)) changed.insert(path);
  }
  if (changed.empty()) return std::nullopt;
  const errands orders(sweep.asked, sweep.matrix, out.path());
  std::optional<std::string> found;
  for (std::uint64_t run = 0; run < sweep.matrix.runs() && !found; ++run) {
    if (!outcomes.has_succeeded(run) && !orders.resumes(run)) continue;
    sweep.inputs.for_each_of(run, [&](const std::string& path) {
      if (changed.contains(path)) found = path;
    });
  }
  return found;
}

bool are_alike(const Outcome& one, const Outcome& other) {
  const auto bytes = [](const Result& result) { return result.SerializeAsString(); };
  return one.digest() == other.digest() &&
         std::ranges::equal(one.results(), other.results(), {}, bytes, bytes);
}

Outcome repeat(const brief& sweep, std::uint64_t run, const std::stop_token& halt) {
  errands orders(sweep.asked, sweep.matrix, std::nullopt);
  Outcome now;
  dispatcher once(sweep, orders, {&run, 1},
                  {[&](const Outcome& outcome) { now = outcome; }, [] {}});
  if (!once.run(halt)) throw halted("stopped; the same command goes on");
  return now;
}

/// A program that has been built again may or may not hold the same model. Since runs repeat to the
/// bit, one of them can tell.
void check_build(const brief& sweep, folder& out, const journal& outcomes,
                 const std::stop_token& halt) {
  const std::string preface = out.path().string() + " holds the work of another build";
  const std::optional<Outcome>& before = outcomes.witness();
  if (!before) {
    return interject(sweep.call.program,
                     preface + ", and no run that could show whether its model was the same");
  }
  const Outcome now = repeat(sweep, before->run(), halt);
  // The cause may lie elsewhere, so this is no reason to overwrite.
  if (now.status() != Outcome::OK) {
    throw run_error(
        fmt::format("{}, whose run {} fails now: {}", preface, before->run(), now.error()));
  }
  if (are_alike(*before, now)) return;
  out.give_up_earlier(
      fmt::format("{}, and this one does not repeat run {}", preface, before->run()));
}

}  // namespace

void check_continuity(const brief& sweep, folder& out, const std::stop_token& halt) {
  if (!out.earlier()) return;
  const journal outcomes(out.path() / journal_name, sweep.matrix.runs());
  if (const std::optional<std::string> path = changed_input(sweep, out, outcomes)) {
    out.give_up_earlier(
        fmt::format("{} holds another sweep: {} has changed since", out.path().string(), *path));
  }
  if (out.is_of_other_build()) check_build(sweep, out, outcomes, halt);
}

}  // namespace throng::cli::sweep
