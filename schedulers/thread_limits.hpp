#pragma once

#include <cstdint>

#include "throng/schedulers/settings.hpp"

namespace throng::detail {

/// The cores that this process may run on.
unsigned usable_cores();

/// Throws `resource_error` if that many active actors are more than the settings allow.
void require_threads(std::uint64_t active_actors, const settings& options);

/// Each thread has megabytes of buffers, so a small cap on memory has room for only a few.
unsigned threads_within_cap(const settings& options);

}  // namespace throng::detail
