#include <fstream>
#include <sstream>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "fixtures.hpp"

namespace throng::cli::test {
namespace {

const words tiny_life{"run", "life", "--size", "16x12"};

TEST_CASE("list, --version and --help") {
  const process_result listed = run_throng({"list"});
  CHECK(listed.status == 0);
  check_mentions(listed.out, {"life ", "life-classic ", "ring ", "phold ", "auction "});
  CHECK(run_throng({"--version"}).out.starts_with("throng "));
  check_mentions(run_throng({"--help"}).out, {"run MODEL", "--threads N"});
  check_mentions(run_throng({"run", "life", "--steps", "--help"}).out,
                 {"--size WxH", "(default: 1024x1024)", "(default: 100)", "--threads N"});
}

TEST_CASE("--json prints one object with every key") {
  const auto run = run_for_json(tiny_life + words{"--steps", "5", "--seed", "9", "--threads", "2"});
  const nlohmann::json expected = {{"model", "life"}, {"seed", 9},     {"steps", 5},
                                   {"threads", 2},    {"spaces", 1},   {"actors", 192},
                                   {"waiting", 0},    {"failures", 0}, {"dead_letters", 0}};
  for (const auto& [key, value] : expected.items()) CHECK(run.at(key) == value);
  CHECK(run.at("messages") > 0);
  CHECK(run.at("digest").get<std::string>().size() == 32);
  CHECK(run.at("seconds").at("setup") >= 0);
  CHECK(run.at("seconds").at("run") >= 0);
  CHECK(run.at("peak_rss_bytes") > 0);
  CHECK(run.at("results").at("population").is_number_integer());
}

TEST_CASE("a person gets a summary, and nothing on standard error") {
  const process_result result = run_throng(tiny_life);
  CHECK(result.status == 0);
  check_mentions(result.out, {"life: 100 steps", "population", "digest"});
  CHECK(result.err.empty());
}

TEST_CASE("each model in the list has its help") {
  std::istringstream lines{run_throng({"list"}).out};
  for (std::string model, summary; std::getline(lines >> model >> std::ws, summary);) {
    check_mentions(run_throng({"run", model, "--help"}).out,
                   {summary, "Parameters:\n  --", "--frame-every N"});
  }
}

TEST_CASE("a model's help gives its steps once") {
  const std::string help = run_throng({"run", "life", "--help"}).out;
  check_mentions(help, {"  --steps N"});
  CHECK(help.find("  --steps N") == help.rfind("  --steps N"));
}

TEST_CASE("a run says which activation it had") {
  for (const std::string order : {"sequential", "parallel"}) {
    const words command{"run", "schelling", "--steps=1", "--activation", order};
    check_mentions(run_throng(command).out, {"activation", order});
    CHECK(run_for_json(command).at("results").at("activation") == order);
  }
  CHECK(run_for_json({"run", "sugarscape"}).at("results").at("activation") == "sequential");
}

TEST_CASE("the models of plain actors run") {
  CHECK(run_for_json({"run", "life-classic", "--size", "16x12"}).at("results") ==
        run_for_json(tiny_life).at("results"));
  const auto ring = run_for_json({"run", "ring", "--scatter", "--actors", "50", "--tokens", "7"});
  CHECK(ring.at("results").at("hops") == 700);
  CHECK(run_for_json({"run", "phold", "--actors", "20"}).at("results").at("events") > 0);
  CHECK(run_for_json({"run", "auction"}).at("digest").is_string());
  CHECK(run_for_json({"run", "auction", "--clock", "real"}).at("digest").is_null());
}

TEST_CASE("logs go to standard error") {
  const process_result result = run_throng({"run", "auction", "--log", "all", "--json"});
  CHECK(nlohmann::json::accept(result.out));
  check_mentions(result.err, {"send", "become"});
}

TEST_CASE("every sample configuration runs the model that its first line names") {
  for (const auto& sample : std::filesystem::directory_iterator(THRONG_SOURCE_DIR "/config")) {
    if (sample.path().extension() != ".toml") continue;
    std::ifstream file(sample.path());
    std::string hash, program, command, model;
    file >> hash >> program >> command >> model;
    INFO(sample.path());
    CHECK(run_for_json({command, model, "--config", sample.path()}).at("model") == model);
  }
}

TEST_CASE("output that cannot be written fails the command") {
  const process_result result =
      process({"/bin/sh", "-c", R"("$0" list >/dev/full)", THRONG_RUNNER}).wait();
  CHECK(result.status == 1);
  check_mentions(result.err, {"standard output"});
}

}  // namespace
}  // namespace throng::cli::test
