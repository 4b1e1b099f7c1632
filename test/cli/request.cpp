#include "throng/cli/request/request.hpp"

#include <doctest/doctest.h>

#include "fixtures.hpp"
#include "throng/cli/request/blame.hpp"
#include "throng/cli/request/checks.hpp"

namespace throng::cli::test {
namespace {

const model_description flock{.parameters = {{"size", "WxH", "8x8", ""},
                                             {"birth-rate", "X", "0.5", ""},
                                             {"top_speed", "X", "1", ""},
                                             {"scatter", "", "false", ""}},
                              .default_steps = 10};

request read(const words& typed) {
  return read_request(std::vector<std::string_view>(typed.begin(), typed.end()));
}

std::string refusal_of(const words& typed) try {
  read(typed);
  return "accepted";
} catch (const input_error& error) {
  return error.what();
}

std::string arguments_of(const request& asked) {
  std::string text;
  for (const argument& given : asked.options.arguments)
    text += given.name + '=' + given.value + ';';
  return text;
}

TEST_CASE("flags fill the request, and the later of two counts") {
  const request asked =
      read({"--seed", "1", "--seed=18446744073709551615", "--steps", "010", "--threads", "7",
            "--threading", "active", "--clock=real", "--verify", "--step-seconds", "1e-3"});
  CHECK(asked.options.seed == UINT64_MAX);
  CHECK(asked.steps == 10);
  CHECK(asked.options.threads == 7);
  CHECK(asked.options.threading == threading_kind::active);
  CHECK(asked.options.clock == clock_kind::real);
  CHECK(asked.options.verify);
  CHECK(asked.options.step_seconds == 0.001);
  CHECK(asked.options.arguments.empty());
}

TEST_CASE("numbers are strict") {
  for (const char* bad : {"-1", "18446744073709551616", "5x", "1.5", "0x10", " 5"}) {
    check_mentions(refusal_of({"--steps", bad}), {"--steps: expected a whole number"});
  }
  check_mentions(refusal_of({"--steps", ""}), {"--steps needs a value: a whole number"});
  for (const char* bad : {"0", "1025", "4294967297"}) {
    check_mentions(refusal_of({"--threads", bad}), {"from 1 to 1024"});
  }
  for (const char* bad : {"0", "nan", "inf", "1,5"}) {
    check_mentions(refusal_of({"--step-seconds", bad}), {"--step-seconds: expected a number"});
  }
}

TEST_CASE("an amount of memory takes a unit in any usual spelling") {
  for (const std::string text :
       {"268435456", "256M", "256m", "256MB", "256 MiB", "0.25G", "262144k"}) {
    CAPTURE(text);
    CHECK(read({"--max-memory", text}).options.max_memory == 268'435'456);
  }
  for (const std::string text : {"0", "-1G", "M", "256X", "1,5G", "nan", "99999999999T"}) {
    CAPTURE(text);
    CHECK(refusal_of({"--max-memory=" + text}).find("such as 256M or 4G") != std::string::npos);
  }
}

TEST_CASE("--log takes a list, all or none") {
  CHECK(read({"--log", "kill, send,kill"}).options.log ==
        std::vector{activity::send, activity::kill});
  CHECK(read({"--log", "all"}).options.log.size() == activity_names.size());
  CHECK(read({"--log", "all", "--log", "none"}).options.log.empty());
  check_mentions(refusal_of({"--log", "send,spwan"}), {"'spwan'", "did you mean 'spawn'"});
}

TEST_CASE("other flags go to the model") {
  const request asked = read({"--scatter", "--birth-rate", "-0.5", "--size=a=b", "--odd"});
  CHECK(arguments_of(asked) == "scatter=;birth-rate=-0.5;size=a=b;odd=;");
  CHECK(asked.options.arguments[1].origin == "--birth-rate");
}

TEST_CASE("a parameter gets all the words after it, or the items of an array, a line each") {
  CHECK(arguments_of(read({"--input", "a b.nc", "c,d.nc", "--seed", "1"})) ==
        "input=a b.nc\nc,d.nc;");
  const scratch_folder folder;
  CHECK(arguments_of(read({"--config", folder.write("a.toml", "input = ['a', 'b']")})) ==
        "input=a\nb;");
  check_refused({"run", "life", "--size", "3x3", "4x4"}, {"unexpected '4x4'", "--size"});
}

TEST_CASE("stray words and missing values are refused") {
  check_mentions(refusal_of({"--verify", "false"}), {"unexpected 'false'"});
  check_mentions(refusal_of({"-steps", "5"}), {"unexpected '-steps'"});
  check_mentions(refusal_of({"--"}), {"unexpected '--'"});
  check_mentions(refusal_of({"--out", "--json"}), {"--out needs a value"});
  check_mentions(refusal_of({"--out="}), {"--out needs a value: a name"});
}

TEST_CASE("flags win over the file, wherever they stand") {
  const scratch_folder folder;
  const std::string file = folder.write("a.toml",
                                        "seed = 3\nsteps = 1e3\nverify = true\nmax_waiting = 9\n"
                                        "log = ['spawn', 'kill']\nsize = '4x4'\n"
                                        "[parameters]\ntop-speed = 0.1\nbirth_rate = 2\n");
  const request asked = read({"--seed", "4", "--size", "5x5", "--config", file, "--verify=false"});
  CHECK(asked.options.seed == 4);
  CHECK(asked.steps == 1000);
  CHECK_FALSE(asked.options.verify);
  CHECK(asked.options.max_waiting == 9);
  CHECK(asked.options.log == std::vector{activity::spawn, activity::kill});
  CHECK(arguments_of(asked) == "size=4x4;top-speed=0.1;birth_rate=2;size=5x5;");
  CHECK(asked.options.arguments[2].origin == file + ":9: birth_rate");
}

TEST_CASE("a path in a file may start from the home folder") {
  const scratch_folder folder;
  ::setenv("HOME", "/home/ada", 1);
  CHECK(read({"--config", folder.write("a.toml", "out = '~/runs'")}).out == "/home/ada/runs");
}

TEST_CASE("a file may be saved on Windows") {
  const scratch_folder folder;
  CHECK(read({"--config", folder.write("a.toml", "\xEF\xBB\xBFsteps = 5\r\n")}).steps == 5);
}

TEST_CASE("a fault in a file names file, line and key") {
  const scratch_folder folder;
  const auto fault_in = [&folder](const std::string& text) {
    return refusal_of({"--config", folder.write("a.toml", "# first\n" + text)});
  };
  check_mentions(fault_in("steps = -1"), {"a.toml:2: steps: expected"});
  check_mentions(fault_in("size = 32x32"), {"a.toml:2: size", "not valid TOML", "straight quotes"});
  check_mentions(fault_in("[params]"), {"a.toml:2: params", "[parameters]"});
  check_mentions(fault_in("out = 2024-01-02"), {"a.toml:2: out", "quotes"});
  check_mentions(fault_in("config = 'a.toml'"), {"a.toml:2: config", "command line"});
  check_mentions(fault_in("max_active = 1\nmax-active = 2"), {"a.toml:3: max-active", "a.toml:2"});
  check_mentions(refusal_of({"--config", folder.path("b.toml")}), {"b.toml: cannot read"});
  check_mentions(refusal_of({"--config", folder.path()}), {"cannot read"});
}

TEST_CASE("a file past any real configuration is refused") {
  const scratch_folder folder;
  const auto fault_in = [&folder](const std::string& text) {
    return refusal_of({"--config", folder.write("a.toml", text)});
  };
  std::string keys;
  std::string dotted;
  for (int nth = 0; nth != 1001; ++nth) {
    keys += "k" + std::to_string(nth) + " = 1\n";
    dotted += "a.";
  }
  check_mentions(fault_in(keys), {"a.toml:1001: k1000", "1000 keys at most"});
  check_mentions(fault_in("\n" + dotted + "a = 1"), {"a.toml:2", "over 1000 dots"});
  check_mentions(fault_in(std::string((1 << 20) + 1, '#')), {"larger than 1 MiB"});
  check_mentions(refusal_of({"--config", "/dev/zero"}), {"binary"});
}

TEST_CASE("a suggestion is spelt as the mistake was") {
  const auto advice = [](const argument& given) {
    request asked;
    asked.options.arguments = {given};
    return explain(unknown_parameter("", given.name, flock), asked);
  };
  CHECK(advice({"birth-rat", "", "--birth-rat"}) ==
        "--birth-rat: unknown flag; did you mean '--birth-rate'?");
  CHECK(advice({"max_activ", "", "a.toml:1: max_activ"}) ==
        "a.toml:1: max_activ: unknown key; did you mean 'max_active'?");
}

TEST_CASE("a parameter may not have the name of a runner's flag") {
  model_description clashing = flock;
  CHECK_NOTHROW(check_parameter_names(clashing));
  clashing.parameters.push_back({"seed", "N", "0", ""});
  CHECK_THROWS_WITH_AS(check_parameter_names(clashing), doctest::Contains("'seed'"), input_error);
}

}  // namespace
}  // namespace throng::cli::test
