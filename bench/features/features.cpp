#include "bench/features/features.hpp"

std::span<const throng::named_model> features::models() {
  static const throng::named_model all[] = {
      {"patterns", "mail that three constrained cases sort", patterns},
      {"regexes", "mail that a regular expression sorts", regexes},
      {"mixed-types", "mail of three types, in no order", mixed_types},
      {"strings", "text of 1 to 40 letters, in mail and in state", strings},
      {"vectors", "1 to 16 numbers, in mail and in state", vectors},
      {"requests", "requests that are answered at once", requests},
      {"promises", "requests that are answered a step later", promises},
      {"become", "a change of behavior for each message", becoming},
      {"waiting", "mail that waits until its receiver changes behavior", waiting},
      {"storm", "actors that spawn an heir and die", storm},
      {"watching", "supervisors whose children die", watching},
      {"timers", "timeouts of 1 to 10 steps", timers},
      {"idle-timers", "idle timeouts that mail restarts", idle_timers},
      {"groups", "news for groups of 100", groups},
      {"names", "looking up names", names},
      {"broadcasts", "news for all", broadcasts},
      {"migration", "actors that move in every step", migration},
  };
  return all;
}
