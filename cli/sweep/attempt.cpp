#include "throng/cli/sweep/attempt.hpp"

#include <new>
#include <utility>
#include <variant>
#include <vector>

#include "throng/cli/launch/lifeline.hpp"
#include "throng/cli/request/checks.hpp"
#include "throng/cli/session/session.hpp"

namespace throng::cli::sweep {
namespace {

Result& add_result(Outcome& outcome, std::string name) {
  Result& added = *outcome.add_results();
  added.set_name(std::move(name));
  return added;
}

struct result_adder {
  Outcome& outcome;
  const std::string& name;

  void operator()(std::int64_t value) const { add_result(outcome, name).set_integer(value); }
  void operator()(std::uint64_t value) const { add_result(outcome, name).set_large_integer(value); }
  void operator()(double value) const { add_result(outcome, name).set_real(value); }
  void operator()(const std::string& value) const { add_result(outcome, name).set_text(value); }
  void operator()(const named_counts& counts) const {
    for (const auto& [key, count] : counts)
      add_result(outcome, name + '.' + key).set_integer(count);
  }
};

Outcome outcome_of(const report& run) {
  Outcome outcome;
  outcome.set_status(Outcome::OK);
  outcome.set_digest(run.digest.value_or(""));
  outcome.set_seconds(run.setup_seconds + run.run_seconds);
  outcome.set_was_resumed(run.resumed_from.has_value());
  for (const auto& [name, value] : run.results) std::visit(result_adder{outcome, name}, value);
  return outcome;
}

/// Call it only in a `catch`.
Outcome::Status status_of_failure() {
  try {
    throw;
  } catch (const halted&) {
    return Outcome::HALTED;
  } catch (const resource_error&) {
    return Outcome::WAS_REFUSED_MEMORY;
  } catch (const std::bad_alloc&) {
    return Outcome::WAS_REFUSED_MEMORY;
  } catch (...) {
    return Outcome::FAILED;
  }
}

}  // namespace

request request_for(const named_model& model, const Order& order, const Batch& batch) {
  std::vector<argument> given;
  for (const Argument& each : order.arguments()) {
    given.push_back({each.name(), each.value(), each.origin()});
  }
  request asked = fitted_to(model, make_request(std::move(given)));
  asked.saving.every_seconds = batch.checkpoint_seconds();
  asked.saving.is_precaution = true;
  asked.are_inputs_checked = true;
  return asked;
}

Outcome attempt(const named_model& model, const Order& order, const Batch& batch, role& part,
                const std::stop_token& halt) try {
  const request asked = request_for(model, order, batch);
  if (batch.is_remote() && !batch.brings_folders()) {
    take_handover([] { return to_line(file_change{}); }, asked, part.folders());
  }
  output_folder folder;
  if (asked.out) {
    folder.claim(part.folders().stand_in(*asked.out), false, !asked.options.resume.empty());
  }
  // With no checkpoint to write, there is nothing to wait for.
  const std::stop_callback give_up(halt, [&asked] {
    if (!asked.checkpoint) die_with_launcher();
  });
  return outcome_of(session(model, asked, asked.options, part, folder).run(halt));
} catch (const reported_failure&) {
  throw;
} catch (...) {
  const failure fault = current_failure();
  Outcome outcome;
  outcome.set_status(status_of_failure());
  outcome.set_error(part.folders().as_typed(fault.cause));
  outcome.set_is_bad_input(fault.status == bad_input);
  return outcome;
}

}  // namespace throng::cli::sweep
