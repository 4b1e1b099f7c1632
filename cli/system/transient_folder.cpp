#include "throng/cli/system/transient_folder.hpp"

#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace throng::cli {
namespace {

std::filesystem::path make_private_folder() {
  std::string path =
      std::filesystem::absolute(std::filesystem::temp_directory_path() / "throng-XXXXXX");
  if (::mkdtemp(path.data()) != nullptr) return path;
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot make a folder like " + path);
}

}  // namespace

transient_folder::transient_folder()
    : path_(make_private_folder()),
      sweeper_({"/bin/sh", "-c", R"(read -r _; exec rm -rf -- "$0")", path_},
               {.has_own_session = true}) {}

transient_folder::~transient_folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace throng::cli
