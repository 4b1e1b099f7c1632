#include <doctest/doctest.h>

#include "fixtures.hpp"

namespace throng::cli::test {
namespace {

const words run_life{"run", "life"};

TEST_CASE("a misspelt command, model or flag gets the nearest") {
  check_refused({}, {"--help"});
  check_refused({"run"}, {"expected a model"});
  check_refused({"lsit"}, {"did you mean 'list'"});
  check_refused({"life"}, {"did you mean 'run life'"});
  check_refused({"run", "lief"}, {"did you mean 'life'"});
  check_refused(run_life + words{"--stpes", "5"}, {"--stpes", "did you mean '--steps'"});
  check_refused(run_life + words{"--vary=density=0,1"}, {"--vary", "belongs to 'sweep'"});
  check_refused(run_life + words{"--no-verify"}, {"did you mean '--verify=false'"});
  check_refused(run_life + words{"--resume", THRONG_RUNNER}, {"name the folder"});
  check_refused(run_life + words{"--densty=0.1"}, {"--densty", "did you mean '--density'"});
}

TEST_CASE("a bad key or value in a file names file and line") {
  const scratch_folder folder;
  check_refused(run_life + words{"--config", folder.write("a.toml", "seed = 1\ndensty = 0.1\n")},
                {"a.toml:2: densty", "did you mean 'density'"});
  check_refused(
      run_life + words{"--config", folder.write("b.toml", "[parameters]\nsize = 'big'\n")},
      {"b.toml:2: size", "big"});
  for (const std::string key : {"scheduler", "rule", "pattern"}) {
    check_refused(
        run_life + words{"--config", folder.write("c.toml", "seed = 1\n" + key + " = 'odd'")},
        {"c.toml:2: " + key, "odd"});
  }
}

TEST_CASE("a bad value names its flag, on one line") {
  check_refused(run_life + words{"--size"}, {"--size"});
  check_refused(run_life + words{"--steps", "1\n2"}, {"--steps"});
  check_refused(run_life + words{"--size", "8x8", "--scheduler", "shufled"}, {"shufled"});
}

TEST_CASE("a pattern that is missing, broken or larger than its board") {
  const scratch_folder folder;
  check_refused(run_life + words{"--pattern", folder.path("none.rle")}, {"none.rle"});
  check_refused(run_life + words{"--pattern", folder.write("broken.rle", "x = 3, y = 1\no?o!\n")},
                {"broken.rle:2"});
  const std::string wide = folder.write("wide.rle", "x = 9, y = 1\n9o!\n");
  check_refused(run_life + words{"--pattern", wide, "--size", "4x4"}, {"9x1", "4x4"});
}

TEST_CASE("a model too large for the machine") {
  check_refused(run_life + words{"--size", "2000000x2000000"}, {"memory"});
}

TEST_CASE("more agents than there is room or memory for") {
  for (const char* order : {"--activation=sequential", "--activation=parallel"}) {
    check_refused({"run", "schelling", order, "--agents=10001"}, {"10001", "room for 10000"});
    check_refused({"run", "sugarscape", order, "--size=3x3", "--spaces=2"}, {"400", "room for 9"});
  }
  check_refused({"run", "random-walk", "--agents=1000000000000000"}, {"memory"});
  check_refused({"run", "flocking", "--agents=1000000000000000"}, {"memory"});
}

TEST_CASE("a raster that is missing, ragged or of another size") {
  const scratch_folder folder;
  const std::string ragged = folder.write("ragged.txt", "1 2 3\n4 5\n");
  for (const words& command :
       {words{"run", "raster-stats", "--input"}, words{"run", "sugarscape", "--map"}}) {
    check_refused(command + words{folder.path("none.txt")}, {"none.txt", "No such file"});
    check_refused(command + words{ragged}, {"ragged.txt:2"});
  }
  check_refused({"run", "raster-stats"}, {"--input FILE"});
  check_refused({"run", "sugarscape", "--size=3x3", "--map", folder.write("a.txt", "1 2")},
                {"map", "size"});
}

TEST_CASE("a world that cannot be") {
  for (const char* model : {"life-places", "heat", "random-walk", "von-neumann", "sugarscape",
                            "schelling", "wolf-sheep"}) {
    INFO(std::string{model});
    for (const char* size : {"0x5", "-1x5", "5x", "3000000000x1"}) {
      check_refused({"run", model, "--size", size}, {"--size", "from 1", size});
    }
    check_refused({"run", model, "--size=2000000000x2000000000"}, {});
    check_refused({"run", model, "--size=2000000x2000000"}, {});
  }
  check_refused({"run", "heat", "--size=1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1"}, {"16 dimensions"});
  check_refused({"run", "heat", "--size=4x4x4", "--diffusion=0.2"}, {"stable"});
  check_refused({"run", "flocking", "--sight=-1"}, {"--sight"});
  check_refused({"run", "schelling", "--activation=random"},
                {"--activation", "sequential or parallel"});
}

TEST_CASE("too many active actors") {
  check_refused(run_life + words{"--threading", "active", "--size", "8x8", "--max-active", "10"},
                {"active", "10"});
}

}  // namespace
}  // namespace throng::cli::test
