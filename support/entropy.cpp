#include "throng/support/entropy.hpp"

#include <random>

#include <fmt/format.h>

namespace throng::detail {

std::string random_token() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
}

}  // namespace throng::detail
