#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "throng/schedulers/settings.hpp"
#include "throng/spaces/links/join.hpp"

namespace throng::cli {

struct endpoint {
  std::string host;
  std::uint16_t port = 0;
};

/// Where the spaces of a run are, and how they find each other.
struct deployment {
  std::optional<unsigned> spaces;
  std::optional<std::string> hosts;
  /// The program that reaches a host, and its options.
  std::vector<std::string> ssh = {"ssh"};
  std::optional<std::string> job_dir;
  std::optional<std::string> listen;
  std::optional<endpoint> coordinator;
  std::optional<std::string> credentials_dir;
  std::optional<unsigned> rank;

  transport_kind transport = transport_kind::tls;
  std::chrono::milliseconds peer_deadline = job{}.deadline;
  std::chrono::milliseconds join_deadline = job{}.patience;

  /// Whether this process is to start the spaces, rather than be one.
  bool needs_launcher() const { return hosts || (!coordinator && spaces > 1U); }
};

/// Throws `input_error` if the flags contradict each other or lack one another. `given` holds the
/// arguments behind them, for their origins.
void check_deployment(const deployment& where, std::span<const argument> given);

}  // namespace throng::cli
