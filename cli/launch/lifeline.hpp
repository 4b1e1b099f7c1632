#pragma once

#include <chrono>
#include <stop_token>
#include <string_view>

#include "throng/cli/launch/invitation.hpp"
#include "throng/cli/launch/mirror.hpp"

namespace throng::cli {

/// What a launcher sends on a space's standard input to have the run write a checkpoint and stop.
inline constexpr std::string_view halt_word = "h";

inline constexpr std::chrono::milliseconds heartbeat_period{500};

/// Greets the launcher, and sends it heartbeats from then on. Returns what was the standard input,
/// which wakes the process from suspension whenever it stirs. The model reads an empty one.
int greet_launcher();

/// Greets the launcher and waits for its invitation. From then on the process gets SIGPIPE when its
/// input ends: the launcher has dismissed it or died, or ssh has. Any folders that the launcher
/// hands over fill `folders`.
invitation attach_to_launcher(const std::stop_source& halt, mirror& folders);

}  // namespace throng::cli
