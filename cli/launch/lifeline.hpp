#pragma once

#include "throng/cli/launch/invitation.hpp"

namespace throng::cli {

/// Greets the launcher and waits for its invitation on standard input. From then on the process
/// gets SIGTERM, even while suspended, when that input ends: the launcher has dismissed it or died,
/// or ssh has. The model reads an empty input.
invitation attach_to_launcher();

}  // namespace throng::cli
