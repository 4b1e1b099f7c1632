#pragma once

#include <filesystem>
#include <initializer_list>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "test/support/process.hpp"

namespace throng::cli::test {

using throng::test::process;
using throng::test::process_result;
using words = std::vector<std::string>;

/// An empty folder for one test, removed with all that it holds.
class scratch_folder {
public:
  scratch_folder();
  scratch_folder(const scratch_folder&) = delete;
  scratch_folder& operator=(const scratch_folder&) = delete;
  ~scratch_folder();

  std::string path(std::string_view name = "") const { return root_ / name; }
  /// Returns the file's path.
  std::string write(std::string_view name, std::string_view text) const;
  std::string read(std::string_view name) const;
  std::set<std::string> names() const;

private:
  std::filesystem::path root_;
};

words operator+(words first, const words& second);

/// Runs the built `throng` to its end.
process_result run_throng(const words& arguments);
/// Adds `--json`, requires success, and parses the output.
nlohmann::json run_for_json(const words& arguments);

void check_mentions(const std::string& text, std::initializer_list<std::string_view> parts);
/// Checks for status 2, no output, and one line of error that holds every one of `causes`.
void check_refused(const words& arguments, std::initializer_list<std::string_view> causes);

}  // namespace throng::cli::test
