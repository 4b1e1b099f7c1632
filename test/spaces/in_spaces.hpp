#pragma once

#include <future>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "throng/schedulers/settings.hpp"
#include "throng/spaces/links/in_process.hpp"

namespace throng::test {

/// Calls `run(options)` on a thread for each network, and returns what each returned.
auto in_spaces(std::vector<std::shared_ptr<network>> networks, settings options, const auto& run) {
  using result = std::invoke_result_t<decltype(run), settings>;
  std::vector<std::future<result>> running;
  for (auto& links : networks) {
    options.links = std::move(links);
    running.push_back(std::async(
        std::launch::async, [&run, mine = options]() mutable { return run(std::move(mine)); }));
  }
  options.links.reset();
  std::vector<result> results;
  results.reserve(running.size());
  for (auto& space : running) results.push_back(space.get());
  return results;
}

auto in_spaces(unsigned count, const settings& options, const auto& run) {
  return in_spaces(in_process_networks(count), options, run);
}

/// Links that keep their own order and overtake each other.
inline auto jittery_networks(unsigned count, std::uint64_t seed) {
  return in_process_networks(count, {.seed = seed, .jitter = std::chrono::microseconds{300}});
}

}  // namespace throng::test
