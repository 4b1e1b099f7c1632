#include "throng/cli/sweep/errands.hpp"

#include <utility>

#include "throng/cli/output/output_folder.hpp"
#include "throng/cli/request/command_line.hpp"
#include "throng/cli/request/values.hpp"
#include "throng/spaces/checkpoints/folder.hpp"
#include "throng/support/parse_number.hpp"

namespace throng::cli::sweep {
namespace {

argument flag_of(const std::string& name, std::string value) {
  return {name, std::move(value), "--" + name};
}

}  // namespace

errands::errands(const sweep_request& asked, const run_matrix& matrix,
                 std::optional<std::filesystem::path> folder)
    : asked_(asked), matrix_(matrix), folder_(std::move(folder)) {
  for (const argument& given : asked.common.given) {
    const bool needs_folder =
        is_about_records(given.name) || find_flag(given.name) == find_flag("checkpoint-every");
    if (is_for_each_run(given.name) && (folder_ || !needs_folder)) common_.push_back(given);
  }
  if (!folder_ || !std::filesystem::exists(*folder_ / checkpoints_name)) return;
  for (const auto& entry : std::filesystem::directory_iterator(*folder_ / checkpoints_name)) {
    const auto run = detail::parse_number<std::uint64_t>(entry.path().filename().native());
    if (run && *run < matrix.runs()) note_interruption(*run);
  }
}

Order errands::order_for(std::uint64_t run, unsigned threads,
                         std::optional<std::uint64_t> cap) const {
  // Of two arguments the later counts, so the user's number of threads wins.
  std::vector<argument> given{flag_of("threads", std::to_string(threads))};
  given.insert(given.end(), common_.begin(), common_.end());
  matrix_.for_each_value(run, [&](const variable& varied, const std::string& value) {
    if (!value.empty()) given.push_back(flag_of(varied.name(), value));
  });
  given.push_back(flag_of("seed", std::to_string(matrix_.seed_of(run))));
  const argument* own_cap = last_named(given, "max-memory");
  if (cap && (own_cap == nullptr || to_bytes(*own_cap) > *cap)) {
    given.push_back({"max-memory", std::to_string(*cap), "the sweep's memory"});
  }
  add_folders(run, given);

  Order order;
  for (argument& each : given) {
    Argument& sent = *order.add_arguments();
    sent.set_name(std::move(each.name));
    sent.set_value(std::move(each.value));
    sent.set_origin(std::move(each.origin));
  }
  return order;
}

request errands::folders_of(std::uint64_t run) const {
  std::vector<argument> given;
  add_folders(run, given);
  return make_request(std::move(given));
}

void errands::add_folders(std::uint64_t run, std::vector<argument>& given) const {
  if (!folder_) return;
  if (asked_.has_run_folders) given.push_back(flag_of("out", path_of(run_folders_name, run)));
  const argument* clock = last_named(given, "clock");
  const bool is_real =
      clock != nullptr ? clock->value == "real" : asked_.common.options.clock == clock_kind::real;
  if (!is_real) given.push_back(flag_of("checkpoint", path_of(checkpoints_name, run)));
  if (resumes(run)) given.push_back(flag_of("resume", path_of(checkpoints_name, run)));
}

bool errands::lacks_its_folder(std::uint64_t run) const {
  return asked_.has_run_folders &&
         !std::filesystem::exists(path_of(run_folders_name, run) / manifest_name);
}

void errands::clear_for_start(std::uint64_t run) {
  if (!folder_ || !asked_.has_run_folders || resumes(run)) return;
  std::filesystem::remove_all(path_of(run_folders_name, run));
}

void errands::note_interruption(std::uint64_t run) {
  if (has_checkpoints(run) &&
      !detail::checkpoint_folder{path_of(checkpoints_name, run)}.by_serial().empty()) {
    interrupted_.insert(run);
  }
}

bool errands::has_checkpoints(std::uint64_t run) const {
  return folder_ && std::filesystem::is_directory(path_of(checkpoints_name, run));
}

void errands::drop_checkpoints(std::uint64_t run) {
  std::filesystem::remove_all(path_of(checkpoints_name, run));
  interrupted_.erase(run);
}

std::filesystem::path errands::path_of(std::string_view kind, std::uint64_t run) const {
  return folder_.value() / kind / std::to_string(run);
}

}  // namespace throng::cli::sweep
