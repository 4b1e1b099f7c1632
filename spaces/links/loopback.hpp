#pragma once

#include <string_view>

#include "throng/support/ascii.hpp"

namespace throng::detail::links {

/// Whether the name or address, as written, can only mean this machine.
constexpr bool is_loopback(std::string_view host) {
  return host.starts_with("127.") || host == "::1" || is_word(host, "localhost");
}

}  // namespace throng::detail::links
