#pragma once

#include <span>
#include <string>
#include <vector>

#include "throng/cli/request/deployment.hpp"

namespace throng::cli {

/// By default sshd drops connections once ten are logging in.
inline constexpr unsigned max_logins_at_once = 8;

/// The command that runs `program`, word for word, on `host` in this working directory. It never
/// prompts, refuses a host whose key is not known, and gives up on one that falls silent.
std::vector<std::string> over_ssh(const deployment& where, const std::string& host,
                                  std::span<const std::string> program);

/// The address by which ssh reached this process, or "" if it did not or came through loopback.
std::string address_reached_by_ssh();

}  // namespace throng::cli
