#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "throng/cli/launch/invitation.hpp"
#include "throng/cli/output/mirror.hpp"

namespace throng::cli {

/// What a launcher sends on a space's standard input to have the run write a checkpoint and stop.
inline constexpr std::string_view halt_word = "halt\n";

inline constexpr std::chrono::milliseconds heartbeat_period{500};

/// Greets the launcher, and sends it heartbeats from then on. Returns what was the standard input,
/// which wakes the process from suspension whenever it stirs. The model reads an empty one.
int greet_launcher();

/// Waits for the launcher's next line, and returns none once its input has ended.
using line_reader = std::function<std::optional<std::string>()>;
/// It reads ahead, so nothing else may read the lifeline meanwhile.
line_reader lines_from(int lifeline);

/// Fills `folders` from the lines of a handover, and sends their changes back.
void take_handover(const line_reader& next_line, const request& asked, mirror& folders);

/// Ends the process as a broken pipe would. SIGTERM would ask for a checkpoint, which nobody takes.
void die_with_launcher();

/// Greets the launcher and waits for its invitation. From then on the process gets SIGPIPE when its
/// input ends: the launcher has dismissed it or died, or ssh has. Any folders that the launcher
/// hands over fill `folders`.
invitation attach_to_launcher(const std::stop_source& halt, mirror& folders);

}  // namespace throng::cli
