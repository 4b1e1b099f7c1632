#pragma once

#include <optional>
#include <string>

#include "throng/spaces/links/join.hpp"

namespace throng::detail::links {

/// Why these could not make a TLS link, if so.
std::optional<std::string> flaw_of(const credentials& keys);

}  // namespace throng::detail::links
