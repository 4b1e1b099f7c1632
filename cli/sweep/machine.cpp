#include "throng/cli/sweep/machine.hpp"

#include <algorithm>

#include "throng/cli/launch/host_file.hpp"
#include "throng/cli/launch/ssh.hpp"
#include "throng/cli/sweep/lines.hpp"
#include "throng/cli/sweep/worker.hpp"

namespace throng::cli::sweep {

void worker::send(const Command& command) {
  was_asked = true;
  process.send(to_line(command) + '\n');
}

std::list<machine> machine::all_for(const sweep_request& asked, std::uint64_t runs) {
  std::list<machine> all;
  if (!asked.common.where.hosts) {
    all.push_back({.host = "", .expected_runs = runs});
    all.back().take_survey(asked, survey_here());
    return all;
  }
  for (const std::string& host : read_host_file(*asked.common.where.hosts)) {
    const auto known = std::ranges::find(all, machine_of(host),
                                         [](const machine& each) { return machine_of(each.host); });
    if (known != all.end()) {
      known->slots = known->slots.value_or(1) + 1;
    } else {
      all.push_back({.host = host});
    }
  }
  for (machine& each : all) each.expected_runs = (runs + all.size() - 1) / all.size();
  return all;
}

void machine::staff(const deployment& where, const std::vector<std::string>& command,
                    std::uint64_t waiting) {
  const auto count = [this](const auto& test) {
    return static_cast<std::uint64_t>(std::ranges::count_if(workers, test));
  };
  const auto is_free = [](const worker& each) { return each.runs.empty(); };
  const auto is_logging_in = [](const worker& each) { return !each.process.has_started(); };
  while (!is_closed && workers.size() < (room ? room->count() : 1) && count(is_free) < waiting &&
         count(is_logging_in) < max_logins_at_once) {
    workers.emplace_back(host, where, command);
  }
}

void machine::ask_for_survey(const input_set& inputs) {
  if (room || workers.empty() || !workers.front().is_idle() || workers.front().was_asked) return;
  Command command;
  Inputs& wanted = *command.mutable_survey();
  for (const auto& [path, input] : inputs.all()) {
    Argument& file = *wanted.add_files();
    file.set_name(path);
    file.set_value(input.hash);
  }
  workers.front().send(command);
}

void machine::take_survey(const sweep_request& asked, const Survey& found) {
  room.emplace(asked, found.cores(), found.available_bytes(), slots, expected_runs);
}

unsigned machine::free_shares() const {
  unsigned free = room ? room->count() : 0;
  for (const worker& each : workers) free -= each.shares_taken;
  return free;
}

}  // namespace throng::cli::sweep
