#include "throng/cli/output/report.hpp"

#include <array>
#include <cmath>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "fixtures.hpp"

namespace throng::cli::test {
namespace {

TEST_CASE("the summary mentions trouble only when there is some") {
  report run;
  run.counts = {.actors = 1'048'576, .dead_letters = 2};
  const std::string text = summary_text(run);
  check_mentions(text, {"1,048,576", "dead letters"});
  CHECK(text.find("waiting") == std::string::npos);
  CHECK(text.find("failures") == std::string::npos);
}

TEST_CASE("a result that is no number is none to a person, and null in JSON") {
  report run;
  run.results = {{"mean", -std::nan("")}};
  check_mentions(summary_text(run), {" none\n"});
  CHECK(nlohmann::json::parse(json_text(run))["results"]["mean"].is_null());
}

TEST_CASE("bytes that are not UTF-8 leave the JSON valid") {
  report run;
  run.results = {{"winner", "caf\xE9"}};
  CHECK(nlohmann::json::parse(json_text(run))["results"]["winner"] == "caf\uFFFD");
  CHECK(nlohmann::json::accept(manifest_text(run)));
}

TEST_CASE("the manifest spells each value one way, and text as it is") {
  for (const auto& [kind, typed, usual] : std::initializer_list<std::array<const char*, 3>>{
           {"X", "0.10", "0.1"},
           {"X", "2.50e2", "250"},
           {"N", "007", "7"},
           {"N", "-07", "-7"},
           {"N", "018446744073709551615", "18446744073709551615"},
           {"", "FALSE", "false"},
           {"WxH", "08X6", "8x6"},
           {"WxHx...", "1X02x3", "1x2x3"},
           {"TEXT", "007", "007"}}) {
    report run;
    run.description.parameters = {{"value", kind, "", ""}};
    run.in_force.options.arguments = {{"value", typed}};
    CHECK(nlohmann::json::parse(manifest_text(run))["parameters"]["value"] == usual);
  }
}

TEST_CASE("the manifest holds each parameter as it was in force") {
  report run;
  run.description.parameters = {{"size", "WxH", "8x8", ""},
                                {"density", "X", "0.5", ""},
                                {"pattern", "TEXT", "", ""},
                                {"scatter", "", "false", ""}};
  run.in_force.options.arguments = {{"size", "4x4"}, {"scatter", ""}, {"size", "5x5"}};
  const nlohmann::json expected = {
      {"size", "5x5"}, {"density", "0.5"}, {"pattern", nullptr}, {"scatter", "true"}};
  CHECK(nlohmann::json::parse(manifest_text(run))["parameters"] == expected);
}

}  // namespace
}  // namespace throng::cli::test
