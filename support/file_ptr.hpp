#pragma once

#include <cstdio>
#include <memory>

namespace throng::detail {

struct file_closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

using file_ptr = std::unique_ptr<std::FILE, file_closer>;

}  // namespace throng::detail
