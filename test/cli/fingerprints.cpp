#include "throng/cli/request/fingerprints.hpp"

#include <filesystem>
#include <fstream>

#include <doctest/doctest.h>

#include "test/cli/fixtures.hpp"
#include "throng/cli/system/file_hash.hpp"

namespace throng::cli::test {

TEST_CASE("each file of a list is hashed, and only a large list is sampled") {
  const scratch_folder folder;
  const std::string small = folder.write("small", "abc");
  const std::string large = folder.write("large", "def");
  const model_description model{{{"input", "FILE...", "", ""}}, {}};
  const std::vector<argument> arguments{{"input", small + '\n' + large}};
  const auto hashes = [&](large_lists effort) { return input_hashes(model, arguments, effort); };
  CHECK(hashes(large_lists::sample).at(0).hash == file_hash(small));
  CHECK(hashes(large_lists::sample).at(1).hash == file_hash(large));

  constexpr std::streamoff size = 257 << 20;
  std::filesystem::resize_file(large, size);
  CHECK_FALSE(hashes(large_lists::hash_whole).at(1).is_sampled);
  input_file before = hashes(large_lists::sample).at(1);
  CHECK(before.is_sampled);
  // Both ends are covered, and so is every stretch of a hundredth.
  for (const auto& [offset, length] : {std::pair{std::streamoff{0}, std::streamoff{1}},
                                       {size - 1, 1},
                                       {size / 3, size / 100},
                                       {size, 1}}) {
    std::fstream{large}.seekp(offset) << std::string(static_cast<std::size_t>(length), 'x');
    const input_file after = hashes(large_lists::sample).at(1);
    CHECK(after.hash != before.hash);
    before = after;
  }
}

}  // namespace throng::cli::test
