#include "scratch_folder.hpp"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <system_error>

namespace throng::test {

namespace fs = std::filesystem;

scratch_folder::scratch_folder() {
  std::string name = fs::temp_directory_path() / "throng-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category());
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

}  // namespace throng::test
