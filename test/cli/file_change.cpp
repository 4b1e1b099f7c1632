#include "throng/cli/output/file_change.hpp"

#include <doctest/doctest.h>

#include "test/cli/fixtures.hpp"
#include "throng/support/errors.hpp"

namespace throng::cli::test {
namespace {

TEST_CASE("a file of any bytes and size crosses as lines") {
  const scratch_folder folder;
  for (const std::size_t size : {1'000'003UL, 5UL, 0UL}) {
    std::string bytes(size, '\0');
    for (std::size_t at = 0; at < size; ++at) bytes[at] = static_cast<char>(at % 251);
    send_in_pieces(folder.write("original", bytes), {file_change::write, for_out, "a; \ncopy"},
                   [&](const file_change& piece) {
                     const file_change heard = change_in(to_line(piece));
                     heard.write_to(heard.path_in(folder.path()));
                   });
    CHECK(folder.read("a; \ncopy") == bytes);
  }
}

TEST_CASE("a change that is cut short, or leads out of its folder, is refused") {
  const std::string line = to_line({file_change::write, for_out, "name", 0, "bytes"});
  for (std::size_t size = 0; size < line.size(); ++size) {
    CHECK_THROWS_AS(change_in(line.substr(0, size)), run_error);
  }
  for (const char* name : {"", ".", "..", "../up", "/root"}) {
    CHECK_THROWS_AS((file_change{.name = name}.path_in("results")), run_error);
  }
}

}  // namespace
}  // namespace throng::cli::test
