#include "throng/cli/plan/plan_files.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>
#include <unistd.h>

#include "throng/cli/plan/plan_text.hpp"
#include "throng/support/output_file.hpp"

namespace throng::cli::planning {
namespace {

namespace fs = std::filesystem;

/// A pipe such as `/dev/stdout` leads to no path, and so stands for itself.
fs::path resolved(const std::string& name) {
  std::error_code failed;
  const fs::path path = fs::weakly_canonical(fs::absolute(name), failed);
  return failed ? fs::absolute(name) : path;
}

}  // namespace

void check_files_to_write(const plan_request& asked) {
  std::vector<fs::path> in_use;
  for (const auto& input : {asked.catalog, asked.runs}) {
    if (input) in_use.push_back(resolved(*input));
  }
  for (const auto& name : {asked.config_file, asked.table_file, asked.picture_file}) {
    if (!name) continue;
    const auto refuse = [&](bool applies, std::string_view cause) {
      if (applies) throw input_error(fmt::format("{}: {}", *name, cause));
    };
    const fs::path path = resolved(*name);
    refuse(std::ranges::count(in_use, path) != 0, "the plan already reads or writes this file");
    refuse(fs::is_directory(path), "this is a folder; name a file");
    refuse(fs::is_regular_file(path) && !asked.run.overwrite,
           "the file exists; --overwrite replaces it");
    refuse(::access((fs::exists(*name) ? fs::path(*name) : path.parent_path()).c_str(), W_OK) != 0,
           "cannot write there");
    in_use.push_back(path);
  }
}

void write_files(const plan& answer, const plan_request& asked, const model_description& model) {
  if (asked.config_file && answer.shortfall.empty()) {
    detail::write_file(*asked.config_file, plan_toml(answer, asked, model));
  }
  if (answer.offers.frontier.empty()) return;
  if (asked.table_file) detail::write_file(*asked.table_file, plan_csv(answer));
  if (asked.picture_file) detail::write_file(*asked.picture_file, plan_svg(answer));
}

}  // namespace throng::cli::planning
