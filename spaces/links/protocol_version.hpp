#pragma once

#include <cstdint>

namespace throng::detail::links {

/// Raise it with any change to what spaces say to each other, inside frames too.
constexpr std::uint32_t protocol_version = 2;

}  // namespace throng::detail::links
