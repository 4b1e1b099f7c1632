#include "test/cli/checkpoints/saved_run.hpp"

#include <algorithm>

#include <doctest/doctest.h>
#include <fmt/format.h>

namespace throng::cli::test {

bool saved_run::has_checkpoint() const {
  return std::ranges::any_of(saved.names(),
                             [](const std::string& name) { return name.ends_with(".checkpoint"); });
}

files_by_name output_in(const scratch_folder& folder) {
  files_by_name files;
  for (const std::string& name : folder.names()) files[name] = folder.read(name);
  files.erase(".throng-run");
  auto manifest = nlohmann::json::parse(files.at("manifest.json"));
  manifest.erase("spaces");
  for (const char* key : {"threads", "max_live"}) manifest.at("settings").erase(key);
  files["manifest.json"] = manifest.dump();
  return files;
}

files_by_name unbroken_output(const words& command) {
  const scratch_folder folder;
  run_for_json(command + words{"--out", folder.path()});
  return output_in(folder);
}

void check_same_files(const files_by_name& found, const files_by_name& expected) {
  CHECK(found.size() == expected.size());
  for (const auto& [name, content] : expected) {
    CAPTURE(name);
    REQUIRE(found.contains(name));
    CHECK(found.at(name) == content);
  }
}

words sabotaged(std::string_view mishap, std::uint64_t nth) {
  return {"env", fmt::format("SABOTAGE={} {}", mishap, nth), THRONG_SABOTEUR};
}

}  // namespace throng::cli::test
