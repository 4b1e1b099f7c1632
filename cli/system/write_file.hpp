#pragma once

#include <string>
#include <string_view>

#include "throng/io/file.hpp"

namespace throng::cli {

/// Throws `std::system_error` with the path and the cause.
inline void write_file(const std::string& path, std::string_view text) {
  detail::output_file file(path);
  file.write(text);
  file.close();
}

}  // namespace throng::cli
