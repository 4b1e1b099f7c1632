#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

namespace throng::test {

/// An empty folder for one test, removed with all that it holds.
class scratch_folder {
public:
  scratch_folder();
  scratch_folder(const scratch_folder&) = delete;
  scratch_folder& operator=(const scratch_folder&) = delete;
  ~scratch_folder();

  std::string path(std::string_view name = "") const { return root_ / name; }
  /// Returns the file's path.
  std::string write(std::string_view name, std::string_view text) const;
  std::string read(std::string_view name) const;
  std::set<std::string> names() const;

private:
  std::filesystem::path root_;
};

}  // namespace throng::test
