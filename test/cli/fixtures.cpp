#include "fixtures.hpp"

#include <cstdlib>
#include <fstream>
#include <iterator>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace throng::cli::test {

namespace fs = std::filesystem;

scratch_folder::scratch_folder() {
  std::string name = fs::temp_directory_path() / "throng-XXXXXX";
  REQUIRE(::mkdtemp(name.data()) != nullptr);
  root_ = name;
}

scratch_folder::~scratch_folder() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

std::string scratch_folder::write(std::string_view name, std::string_view text) const {
  std::ofstream(path(name), std::ios::binary) << text;
  return path(name);
}

std::string scratch_folder::read(std::string_view name) const {
  std::ifstream file(path(name), std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::set<std::string> scratch_folder::names() const {
  std::set<std::string> found;
  for (const fs::path& entry : fs::directory_iterator(root_)) found.insert(entry.filename());
  return found;
}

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

void check_refused(const words& arguments, std::initializer_list<std::string_view> causes) {
  const process_result result = run_throng(arguments);
  INFO(result.err);
  CHECK(result.status == 2);
  CHECK(result.out.empty());
  CHECK(result.err.starts_with("throng: "));
  CHECK(result.err.find('\n') == result.err.size() - 1);
  check_mentions(result.err, causes);
}

}  // namespace throng::cli::test
