#include "fixtures.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace throng::cli::test {

words operator+(words first, const words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

process_result run_throng(const words& arguments) {
  return process(words{THRONG_RUNNER} + arguments).wait();
}

nlohmann::json run_for_json(const words& arguments) {
  const process_result result = run_throng(arguments + words{"--json"});
  REQUIRE_MESSAGE(result.status == 0, result.err);
  return nlohmann::json::parse(result.out);
}

void check_mentions(const std::string& text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    CHECK_MESSAGE(text.find(part) != std::string::npos, "no '", part, "' in: ", text);
  }
}

void check_failed(const process_result& result, int status,
                  std::initializer_list<std::string_view> causes) {
  INFO(result.err);
  CHECK(result.status == status);
  CHECK(result.out.empty());
  CHECK((result.err.starts_with("throng: ") || result.err.starts_with("napper: ")));
  CHECK(result.err.find('\n') == result.err.size() - 1);
  check_mentions(result.err, causes);
}

void check_refused(const words& arguments, std::initializer_list<std::string_view> causes) {
  check_failed(run_throng(arguments), 2, causes);
}

}  // namespace throng::cli::test
