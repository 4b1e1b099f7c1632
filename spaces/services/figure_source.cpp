#include "throng/spaces/services/figure_source.hpp"

#include <algorithm>

#include "throng/actors/memory.hpp"

namespace throng::detail {

space_figures figure_source::read() const {
  const auto real = [](const gauge& figure) { return static_cast<double>(figure.read()); };
  const double remote_share = real(meters_.remote_messages) / std::max(real(meters_.messages), 1.0);
  return {.space = space_,
          .threads = threads_,
          .actors = meters_.actors.read(),
          .most_live = meters_.most_actors.read(),
          .blocks = meters_.blocks.read(),
          .compute_seconds = real(meters_.compute_nanoseconds) / 1e9,
          .barrier_seconds = real(meters_.barrier_nanoseconds) / 1e9,
          .bytes_sent = meters_.bytes_sent,
          .local_share = std::max(1 - remote_share, 0.0),
          .peak_rss_bytes = peak_memory()};
}

}  // namespace throng::detail
