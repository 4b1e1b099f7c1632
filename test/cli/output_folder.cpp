#include "throng/cli/output/output_folder.hpp"

#include <chrono>
#include <csignal>
#include <fstream>
#include <thread>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "job_fixtures.hpp"

namespace throng::cli::test {
namespace {

namespace fs = std::filesystem;

const std::set<std::string> life_files{"final.png", "final.rle", "manifest.json", "series.csv"};

words life_into(const std::string& out) { return {"run", "life", "--size", "8x8", "--out", out}; }

/// It has nothing to record.
words endless_run_into(const std::string& out) { return {THRONG_NAPPER, "--out", out}; }

/// The file is made a moment before it is locked, hence the pause after it appears.
void await_claim(const fs::path& out) {
  constexpr std::chrono::milliseconds pause{100};
  for (int tries = 0; tries < 300; ++tries) {
    const bool appeared = fs::exists(out / ".throng-lock");
    std::this_thread::sleep_for(pause);
    if (appeared) return;
  }
  FAIL("the run never claimed its folder");
}

TEST_CASE("--out gets the model's files and a manifest") {
  const scratch_folder folder;
  const auto run = run_for_json(life_into(folder.path()) + words{"--seed", "4"});
  CHECK(folder.names() == life_files);
  const auto manifest = nlohmann::json::parse(folder.read("manifest.json"));
  CHECK(manifest.at("format_version") == 1);
  CHECK(manifest.at("throng_version").is_string());
  for (const char* key : {"model", "seed", "steps", "digest", "results"}) {
    CHECK(manifest.at(key) == run.at(key));
  }
  CHECK(manifest.at("settings").at("threads") == run.at("threads"));
  CHECK(manifest.at("parameters").at("size") == "8x8");
  CHECK(manifest.at("parameters").at("density") == "0.5");
}

TEST_CASE("the manifest names each input file, with a hash of its bytes") {
  const scratch_folder folder;
  const auto inputs_with = [&](const std::string& name, std::string_view text) {
    run_for_json({"run", "sugarscape", "--agents=1", "--map", folder.write(name, text), "--out",
                  folder.path(), "--overwrite"});
    return nlohmann::json::parse(folder.read("manifest.json")).at("inputs");
  };
  const auto inputs = inputs_with("a.txt", "1 2\n3 4\n");
  CHECK(inputs.size() == 1);
  CHECK(inputs.at("map").at("path") == folder.path("a.txt"));
  const std::string hash = inputs.at("map").at("xxh3_128");
  CHECK(hash.size() == 32);
  CHECK(inputs_with("b.txt", "1 2\n3 4\n").at("map").at("xxh3_128") == hash);
  CHECK(inputs_with("a.txt", "1 2\n3 5\n").at("map").at("xxh3_128") != hash);
}

TEST_CASE("files in the way are replaced only with --overwrite") {
  for (const std::string& name : life_files) {
    const scratch_folder folder;
    folder.write(name, "earlier");
    check_refused(life_into(folder.path()), {name, "--overwrite"});
    check_refused(life_into(folder.path()) + words{"--overwrite", "--size", "big"}, {"big"});
    CHECK(folder.names() == std::set{name});
    CHECK(folder.read(name) == "earlier");

    CHECK(run_throng(life_into(folder.path()) + words{"--overwrite"}).status == 0);
    CHECK(folder.names() == life_files);
    CHECK(folder.read(name) != "earlier");
  }
}

TEST_CASE("a refused run leaves nothing behind") {
  const scratch_folder folder;
  check_refused(life_into(folder.path("a/b")) + words{"--size", "big"}, {"big"});
  check_refused(life_into(folder.write("file", "") + "/out"), {"file/out", "output folder"});
  CHECK(folder.names() == std::set<std::string>{"file"});
}

TEST_CASE("a failure while writing keeps the earlier run whole") {
  const scratch_folder folder;
  folder.write("manifest.json", "earlier");
  output_folder out;
  out.claim(folder.path(), true);
  const auto write_half = [](const fs::path& aside) {
    std::ofstream(aside / "final.rle") << "half";
    throw std::runtime_error("the disk is full");
  };
  CHECK_THROWS_WITH(out.publish(write_half, "later"), "the disk is full");
  out.release();
  CHECK(folder.names() == std::set<std::string>{"manifest.json"});
  CHECK(folder.read("manifest.json") == "earlier");
}

TEST_CASE("a run that records removes the earlier run's other files too, before its first step") {
  const scratch_folder folder;
  run_for_json(life_into(folder.path()));
  process run(words{THRONG_RUNNER} + life_into(folder.path()) +
              words{"--overwrite", "--steps=1000000000000", "--record-every=1000000"});
  CHECK(eventually(
      [&] { return folder.names() == std::set<std::string>{".throng-lock", "series.csv"}; }));
}

TEST_CASE("a folder is one run's until that run ends, even by a crash") {
  const scratch_folder folder;
  process first(endless_run_into(folder.path()));
  await_claim(folder.path());
  check_refused(life_into(folder.path()) + words{"--overwrite"}, {"another run"});
  first.send(SIGKILL);
  first.wait();
  CHECK(run_throng(life_into(folder.path())).status == 0);
  CHECK(folder.names() == life_files);
}

TEST_CASE("a signal ends the run with 128 plus its number, and leaves nothing behind") {
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1}) {
    const scratch_folder folder;
    process run(endless_run_into(folder.path("out")));
    await_claim(folder.path("out"));
    run.send(signal);
    const process_result result = run.wait();
    CHECK(result.status == 128 + signal);
    CHECK(result.out.empty());
    CHECK(folder.names().empty());
  }
}

}  // namespace
}  // namespace throng::cli::test
