#include "throng/cli/meters.hpp"

#include <fstream>
#include <string>
#include <string_view>

namespace throng::cli {

std::uint64_t peak_rss_bytes() {
  // Not getrusage: its peak outlives exec, so a large parent would be counted as this process.
  constexpr std::string_view label = "VmHWM:";
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(label)) return std::stoull(line.substr(label.size())) * 1024;
  }
  return 0;
}

}  // namespace throng::cli
