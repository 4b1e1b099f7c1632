#include "test/fuzz/target.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <stdexcept>

#include <fmt/core.h>

#include "test/support/scratch_folder.hpp"

namespace throng::test {
namespace {

std::map<std::string, fuzz_target>& fuzz_targets() {
  static std::map<std::string, fuzz_target> by_name;
  return by_name;
}

}  // namespace

bool add_fuzz_target(fuzz_target target, std::source_location caller) {
  return fuzz_targets().emplace(std::filesystem::path(caller.file_name()).stem(), target).second;
}

fuzz_target chosen_fuzz_target() {
  const char* const name = std::getenv("THRONG_FUZZ_TARGET");
  const auto found = fuzz_targets().find(name == nullptr ? "" : name);
  if (found == fuzz_targets().end()) {
    throw std::invalid_argument("THRONG_FUZZ_TARGET must name a file in test/fuzz/targets");
  }
  return found->second;
}

std::string_view take_part(std::string_view& input) {
  constexpr std::string_view divider = "\n===\n";
  const std::string_view part = input.substr(0, input.find(divider));
  input.remove_prefix(std::min(input.size(), part.size() + divider.size()));
  return part;
}

std::string saved_as(std::string_view name, std::string_view bytes) {
  static const scratch_folder folder;
  return folder.write(name, bytes);
}

void expect(bool holds, std::source_location caller) {
  if (holds) return;
  throw std::logic_error(fmt::format("{}:{} does not hold", caller.file_name(), caller.line()));
}

}  // namespace throng::test
