#include "throng/cli/output/record_names.hpp"

#include <algorithm>

#include "throng/cli/output/scribe.hpp"

namespace throng {
namespace {

bool is_numbered(std::string_view file_name, const std::vector<std::string>& stems,
                 std::string_view ending) {
  if (!file_name.ends_with(ending)) return false;
  file_name.remove_suffix(ending.size());
  const std::size_t dash = file_name.find_last_not_of("0123456789");
  return dash != file_name.npos && file_name[dash] == '-' && file_name.size() - dash > 6 &&
         std::ranges::count(stems, file_name.substr(0, dash)) != 0;
}

}  // namespace

bool is_recorded_as(const simulation& run, const std::string& file_name) {
  return (file_name == cli::series_name && !run.observation_names().empty()) ||
         is_numbered(file_name, run.table_names(), ".csv") ||
         is_numbered(file_name, run.frame_names(), ".png");
}

}  // namespace throng
