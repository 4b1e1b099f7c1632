// Checkpoints as another build would have written them, made by editing the manifest.

#include <functional>
#include <string>

#include <doctest/doctest.h>
#include <xxhash.h>

#include "test/spaces/checkpoints/fair.hpp"
#include "test/spaces/checkpoints/legs.hpp"
#include "test/support/scratch_folder.hpp"

namespace throng::test {
namespace {

/// Follows docs/checkpoints.md, and none of the code that writes the file.
void replace_in_manifest(std::string& file, std::string_view before, std::string_view after) {
  const auto number_at = [&](std::size_t at) { return reinterpret_cast<std::byte*>(&file[at]); };
  const auto record = detail::load_bytes<std::uint64_t>(number_at(file.size() - 8));
  const auto size = detail::load_bytes<std::uint64_t>(number_at(record));
  const std::size_t manifest = record + 24;
  file.replace(file.find(before, manifest), before.size(), after);
  detail::store_bytes(number_at(record + 16),
                      XXH3_64bits_withSeed("", 0, XXH3_64bits(&file[manifest], size)));
}

doctest::String refusal_after_replacing(std::string_view before, std::string_view after) {
  const scratch_folder folder;
  run_leg(fair, {}, {9, folder.path()});
  const std::string name = *folder.names().begin();
  std::string file = folder.read(name);
  replace_in_manifest(file, before, after);
  folder.write(name, file);
  return complaint<input_error>([&] { const simulation run{fair, {.resume = folder.path()}}; });
}

TEST_CASE("a checkpoint of another build is refused with the cause") {
  CHECK(refusal_after_replacing("\x08\x01", "\x08\x63") ==
        doctest::Contains("is of format 99, from a later Throng"));
  CHECK(refusal_after_replacing("{worth: u64}", "{value: u32}") ==
        doctest::Contains("the fields of coin have changed from {value: u32} to {worth: u64}"));
  CHECK(refusal_after_replacing("{limit: u64", "{limit: i64") ==
        doctest::Contains("the fields of banker have changed"));
  CHECK(refusal_after_replacing("lantern", "candles") ==
        doctest::Contains("this program has no behavior named candles"));
}

TEST_CASE("a checkpoint that contradicts itself is refused, though its checksums are right") {
  // Of step 99, when its timeouts are due at step 10.
  CHECK(refusal_after_replacing("\x10\x09", "\x10\x63") ==
        doctest::Contains("is damaged: its checksums are right"));
}

}  // namespace
}  // namespace throng::test
