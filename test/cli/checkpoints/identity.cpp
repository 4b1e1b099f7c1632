// Which folder a resumed run takes for its own, and what it keeps there.

#include <filesystem>
#include <string>

#include <doctest/doctest.h>

#include "test/cli/checkpoints/saved_run.hpp"
#include "throng/cli/output/bookmark.hpp"

namespace throng::cli::test {
namespace {

const words spread{"run", "von-neumann", "--size=30x30", "--frame-every=3"};

TEST_CASE_FIXTURE(saved_run, "a run knows its folder when that is moved or copied") {
  const scratch_folder copied, moved;
  run_for_json(spread + words{"--steps=5"} + saving());
  std::filesystem::copy(out.path(), copied.path());
  std::filesystem::rename(out.path(), moved.path());
  const files_by_name unbroken = unbroken_output(spread + words{"--steps=9"});
  for (const scratch_folder* folder : {&copied, &moved}) {
    run_for_json(spread + words{"--steps=9", "--out", folder->path(), "--resume", saved.path()});
    check_same_files(output_in(*folder), unbroken);
  }
}

TEST_CASE_FIXTURE(saved_run, "one folder can hold both a run's records and its checkpoints") {
  const words both{"--out", out.path(), "--checkpoint", out.path()};
  run_for_json(spread + both + words{"--steps=5"});
  run_for_json(spread + both + words{"--steps=9", "--resume", out.path()});
  CHECK(out.read("series.csv") == unbroken_output(spread + words{"--steps=9"}).at("series.csv"));
}

TEST_CASE("a run that has taken the same path is safe, though it began with the same rows") {
  for (const bool has_checkpoints : {false, true}) {
    const saved_run first, second;
    run_for_json(spread + words{"--steps=4"} + first.saving());
    const std::string early_rows = first.out.read("series.csv");
    run_for_json(spread + words{"--steps=12", "--out", first.out.path(), "--overwrite"} +
                 (has_checkpoints ? words{"--checkpoint", second.saved.path()} : words{}));
    const files_by_name before = output_in(first.out);
    REQUIRE(before.at("series.csv").starts_with(early_rows));

    check_refused(spread + words{"--steps=6"} + first.resuming(), {"already exists"});
    check_same_files(output_in(first.out), before);
  }
}

TEST_CASE_FIXTURE(saved_run, "a sitting without --out leaves a gap that is told, and no more") {
  run_for_json(spread + words{"--steps=4"} + saving());
  const words unrecorded{"run",        "von-neumann", "--checkpoint",
                         saved.path(), "--resume",    saved.path()};
  check_mentions(run_throng(unrecorded + words{"--steps=6"}).err, {"a gap after step 4"});
  run_for_json(unrecorded + words{"--steps=8"});
  check_mentions(run_throng(spread + words{"--steps=10", "--spaces=2"} + resuming()).err,
                 {"from step 4 to 8 without --out"});
  CHECK(run_throng(spread + words{"--steps=12"} + resuming()).err.empty());

  std::string rows = unbroken_output(spread + words{"--steps=12"}).at("series.csv");
  rows.erase(rows.find("\n5,"), rows.find("\n8,") - rows.find("\n5,"));
  CHECK(out.read("series.csv") == rows);
  const nlohmann::json files{"series.csv",        "spread-000000.png", "spread-000003.png",
                             "spread-000004.png", "spread-000009.png", "spread-000012.png"};
  CHECK(nlohmann::json::parse(out.read("manifest.json")).at("files") == files);
  CHECK(output_in(out).size() == files.size() + 1);
}

TEST_CASE("a bookmark is extended over whole rows alone, whatever they quote") {
  const scratch_folder folder;
  const std::string header = "step,note\n";
  const std::string kept = header + "3,a\n4,\"b\n9,\"\"c\"\n";
  for (const char* rest : {"", "5,cut sho", "5,\"cut\n", "6,late\n"}) {
    folder.write("series.csv", kept + rest);
    bookmark mark{.step = 3, .series_size = header.size()};
    mark.extend(folder.path(), 6, [](const std::string& /*name*/) { return false; });
    CHECK(mark.series_size == kept.size());
  }
}

}  // namespace
}  // namespace throng::cli::test
