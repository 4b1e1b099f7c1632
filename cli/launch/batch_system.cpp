#include "throng/cli/launch/batch_system.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "throng/cli/request/values.hpp"
#include "throng/support/errors.hpp"

namespace throng::cli {
namespace {

/// The names of one launcher's variables.
struct batch_system {
  const char* rank;
  const char* size;
  const char* on_machine;
  /// False where the script of a job has the variables too, though it runs only once.
  bool proves_a_task = true;
};

// Slurm comes last, since mpirun within an allocation inherits its variables.
constexpr batch_system systems[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_SIZE"},
    {"PMI_RANK", "PMI_SIZE", "MPI_LOCALNRANKS"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_STEP_TASKS_PER_NODE"},
    {"SLURM_PROCID", "SLURM_NTASKS", "SLURM_TASKS_PER_NODE", false},
};

std::string value_of(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

bool is_in_use(const batch_system& system) {
  return !value_of(system.rank).empty() && !value_of(system.size).empty();
}

unsigned number_in(const char* variable, unsigned least, unsigned most) {
  return static_cast<unsigned>(to_count({variable, value_of(variable), variable}, least, most));
}

seat seat_in(const batch_system& system) {
  const unsigned size = number_in(system.size, 1, settings::max_spaces);
  // Slurm writes a list such as 4(x3),2, whose first count will do.
  const auto on_machine = std::strtoul(value_of(system.on_machine).c_str(), nullptr, 10);
  return {.rank = number_in(system.rank, 0, size - 1),
          .size = size,
          .on_machine = static_cast<unsigned>(std::clamp<unsigned long>(on_machine, 1, size))};
}

std::string job_name() {
  // Under mpirun, Slurm's step is that of a daemon, which differs from host to host.
  std::string name = value_of("PMIX_NAMESPACE");
  if (name.empty()) name = value_of("SLURM_JOB_ID");
  if (value_of("OMPI_COMM_WORLD_RANK").empty() && value_of("PMI_RANK").empty()) {
    name += '-' + value_of("SLURM_STEP_ID");
  }
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '-');
  return name;
}

}  // namespace

bool is_first_of_several_tasks() {
  for (const batch_system& system : systems) {
    if (!is_in_use(system)) continue;
    return system.proves_a_task && value_of(system.rank) == "0" && value_of(system.size) != "1";
  }
  return false;
}

batch_task this_batch_task() {
  for (const batch_system& system : systems) {
    if (is_in_use(system)) return {seat_in(system), job_name()};
  }
  throw input_error(
      "--job-dir is for mpirun and srun, and neither has set a rank and a size in "
      "OMPI_COMM_WORLD_*, PMI_* or SLURM_*; to start processes here, use --spaces N");
}

}  // namespace throng::cli
