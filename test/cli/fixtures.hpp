#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "test/support/process.hpp"
#include "test/support/scratch_folder.hpp"

namespace throng::cli::test {

using throng::test::process;
using throng::test::process_result;
using throng::test::scratch_folder;
using words = std::vector<std::string>;

words operator+(words first, const words& second);

/// Runs the built `throng` to its end.
process_result run_throng(const words& arguments);
/// Adds `--json`, requires success, and parses the output.
nlohmann::json run_for_json(const words& arguments);

void check_mentions(const std::string& text, std::initializer_list<std::string_view> parts);
/// Checks for that status, no output, and one line of error that holds every one of `causes`.
void check_failed(const process_result& result, int status,
                  std::initializer_list<std::string_view> causes);
/// The same of a run of `throng`, for status 2.
void check_refused(const words& arguments, std::initializer_list<std::string_view> causes);

}  // namespace throng::cli::test
