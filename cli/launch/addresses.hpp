#pragma once

#include <string>
#include <string_view>

namespace throng::cli {

inline constexpr const char* loopback = "127.0.0.1";

/// Whether the name or address, as written, can only mean this machine.
bool is_loopback(std::string_view host);

/// What others should dial to reach a listener on `interface`, where "" is every interface too.
std::string host_to_dial(const std::string& interface);

}  // namespace throng::cli
