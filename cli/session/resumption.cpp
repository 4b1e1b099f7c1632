#include "throng/cli/session/resumption.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "throng/cli/request/command_line.hpp"
#include "throng/cli/request/flags.hpp"
#include "throng/cli/request/values.hpp"

namespace throng::cli {
namespace {

/// They are the runner's and not the simulation's, so it is the notes that keep them.
constexpr std::string_view inherited_flags[] = {"steps", "record-every", "snapshot-every",
                                                "snapshot-at", "frame-every"};

/// As if it had been written in the checkpoint; empty if there is none.
argument note_named(const checkpoint_info& saved, const std::string& name) {
  const auto found = saved.notes.find(name);
  return {name, found != saved.notes.end() ? found->second : "", saved.path + ": " + name};
}

void inherit_flags(request& asked, const checkpoint_info& saved) {
  for (const std::string_view name : inherited_flags) {
    const argument note = note_named(saved, std::string{name});
    if (note.value.empty() || last_named(asked.given, name) != nullptr) continue;
    // An end that the saved run has reached says nothing about this one's.
    if (name == "steps" && to_count(note) <= saved.step) continue;
    find_flag(name)->set(asked, asked.given.emplace_back(note));
  }
}

void refuse_contradictions(const request& asked, const request& in_force) {
  for (const std::string_view name : {"seed", "scheduler", "services", "threading", "parking"}) {
    const argument* given = last_named(asked.given, name);
    const flag_value saved = find_flag(name)->get(in_force);
    if (given == nullptr || find_flag(name)->get(asked) == saved) continue;
    throw input_error(fmt::format("{}: a resumed run keeps that of its checkpoint, which is {}",
                                  given->origin, to_text(saved, "")));
  }
}

}  // namespace

checkpoint_notes notes_on(const report& run, std::string_view model) {
  checkpoint_notes notes{{"model", std::string{model}}};
  for (const std::string_view name : inherited_flags) {
    if (const argument* given = last_named(run.in_force.given, name)) {
      notes.emplace(name, given->value);
    }
  }
  for (const input_file& file : run.inputs) notes["input " + file.path] = file.hash;
  for (const std::uint64_t step : run.branched_at) notes["branched-at"] += fmt::format("{} ", step);
  return notes;
}

void require_same_model(const checkpoint_info& saved, std::string_view model) {
  const std::string theirs = note_named(saved, "model").value;
  if (theirs.empty() || model.empty() || theirs == model) return;
  throw input_error(
      fmt::format("cannot resume from {}: it is of {}, not {}", saved.path, theirs, model));
}

request resumed_request(request asked, const checkpoint_info& saved, const simulation& run) {
  request in_force = asked;
  in_force.options = run.options();
  in_force.options.links = nullptr;
  in_force.options.resume = asked.options.resume;
  refuse_contradictions(asked, in_force);
  inherit_flags(in_force, saved);
  if (in_force.steps && *in_force.steps < saved.step) {
    throw input_error(fmt::format("{}: steps count from 0, and {} is at step {} already",
                                  last_named(asked.given, "steps")->origin, saved.path,
                                  saved.step));
  }
  return in_force;
}

void require_same_inputs(const checkpoint_info& saved, std::span<const input_file> inputs) {
  for (const input_file& file : inputs) {
    const std::string before = note_named(saved, "input " + file.path).value;
    if (before.empty() || before == file.hash) continue;
    throw input_error(fmt::format(
        "cannot resume from {}: {} has changed since; to branch, give the new file a new name",
        saved.path, file.path));
  }
}

std::vector<std::uint64_t> branch_steps(const checkpoint_info& saved) {
  std::vector<std::uint64_t> steps;
  if (const argument note = note_named(saved, "branched-at"); !note.value.empty()) {
    for (const std::string& step : to_list(note)) {
      steps.push_back(to_count({note.name, step, note.origin}));
    }
  }
  if (saved.is_branch) steps.push_back(saved.step);
  return steps;
}

}  // namespace throng::cli
