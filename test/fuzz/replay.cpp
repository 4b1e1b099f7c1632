// Stands in for libFuzzer in an ordinary build, and runs each seed of a folder once. So that they
// keep reaching past the first check, just those whose names start with `refused` may be refused.

#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>

#include "test/fuzz/target.hpp"

int main(int argc, char** argv) {
  bool is_as_named = true;
  for (const std::filesystem::path& seed : std::filesystem::directory_iterator(argv[argc - 1])) {
    std::cerr << seed.string() << '\n';
    std::ifstream file(seed, std::ios::binary);
    bool is_refused = false;
    try {
      throng::test::chosen_fuzz_target()(std::string{std::istreambuf_iterator<char>(file), {}});
    } catch (const throng::input_error& refusal) {
      std::cerr << "  " << refusal.what() << '\n';
      is_refused = true;
    }
    is_as_named = is_as_named && is_refused == seed.filename().string().starts_with("refused");
  }
  return is_as_named ? 0 : 1;
}
