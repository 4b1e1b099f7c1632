#include "throng/spaces/services/figure_source.hpp"

#include <algorithm>

#include "throng/support/memory.hpp"

namespace throng::detail {

services::parking_figures figure_source::read_parking() const {
  const std::uint64_t actors = meters_.actors.read();
  const std::uint64_t paged = std::min(meters_.parked.read(), actors);
  return {.max_live = meters_.max_live.read(),
          .max_memory = meters_.max_memory.read(),
          .live = rules_.admits() ? meters_.admitted.read() : actors - paged,
          .parked = paged + meters_.held_back.read(),
          .bytes_spilled = meters_.bytes_spilled.read() + meters_.queue_bytes_spilled.read()};
}

space_figures figure_source::read() const {
  const auto real = [](const gauge& figure) { return static_cast<double>(figure.read()); };
  const auto remote = static_cast<double>(meters_.remote_messages);
  const double all = remote + static_cast<double>(meters_.local_messages);
  const services::parking_figures parking = read_parking();
  return {.space = rules_.space,
          .threads = rules_.options.threads,
          .actors = meters_.actors.read() + meters_.queued.read(),
          .most_live = meters_.most_actors.read(),
          .parked = parking.parked,
          .bytes_spilled = parking.bytes_spilled,
          .blocks = meters_.blocks.read(),
          .compute_seconds = real(meters_.compute_nanoseconds) / 1e9,
          .barrier_seconds = real(meters_.barrier_nanoseconds) / 1e9,
          .bytes_sent = meters_.bytes_sent,
          .local_share = 1 - remote / std::max(all, 1.0),
          .peak_rss_bytes = peak_memory()};
}

}  // namespace throng::detail
