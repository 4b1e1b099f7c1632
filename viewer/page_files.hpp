#pragma once

#include <span>
#include <string_view>

namespace throng::view {

struct page_file {
  std::string_view name;
  std::string_view bytes;
};

/// The files of `viewer/page/`, which the build puts into the program.
std::span<const page_file> page_files();

}  // namespace throng::view
