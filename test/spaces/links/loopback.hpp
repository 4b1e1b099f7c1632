#pragma once

#include <chrono>
#include <filesystem>
#include <future>
#include <memory>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <unistd.h>

#include "throng/spaces/links/event_queue.hpp"
#include "throng/spaces/links/join.hpp"
#include "throng/support/errors.hpp"

namespace throng::test::links {

using namespace std::chrono_literals;
using doctest::Contains;
using event = network::event;
using networks = std::vector<std::shared_ptr<network>>;
using joining = std::future<std::shared_ptr<network>>;

/// Short enough to wait for, and long enough for a loaded machine.
constexpr auto short_deadline = 500ms;

/// Runs the rest of the test case once over each.
inline transport_kind either_transport() {
  transport_kind transport{};
  SUBCASE("TLS") { transport = transport_kind::tls; }
  SUBCASE("TCP") { transport = transport_kind::tcp; }
  return transport;
}

inline job job_of(unsigned size, transport_kind transport,
                  std::chrono::milliseconds deadline = 20s) {
  job wanted;
  wanted.size = size;
  wanted.transport = transport;
  wanted.keys = credentials::make();
  wanted.deadline = deadline;
  wanted.patience = 30s;
  return wanted;
}

inline joining join_aside(const job& wanted) {
  return std::async(std::launch::async, [wanted] { return join(wanted); });
}

/// Starts the coordinator, and sets the job's port to the one that it got.
inline joining coordinate(job& wanted) {
  const auto port = std::make_shared<std::promise<std::uint16_t>>();
  std::future<std::uint16_t> listening = port->get_future();
  job first = wanted;
  first.rank = 0;
  first.on_listening = [port](std::uint16_t number) { port->set_value(number); };
  joining coordinator = join_aside(first);
  REQUIRE(listening.wait_for(30s) == std::future_status::ready);
  wanted.port = listening.get();
  return coordinator;
}

/// Adds members to those that are joining until the job is full. Returns them all by rank.
inline networks fill(const job& wanted, auto... started) {
  std::vector<joining> all;
  (all.push_back(std::move(started)), ...);
  while (all.size() < wanted.size) all.push_back(join_aside(wanted));
  networks spaces(wanted.size);
  for (joining& one : all) {
    const std::shared_ptr<network> space = one.get();
    spaces.at(space->rank()) = space;
  }
  return spaces;
}

inline networks gather(job wanted) { return fill(wanted, coordinate(wanted)); }

/// `receive`, but interrupted in place of a hang.
inline event next(network& space) {
  auto received = std::async(std::launch::async, [&space] { return space.receive(); });
  if (received.wait_for(30s) != std::future_status::ready) space.interrupt();
  return received.get();
}

inline void check_linked(network& one, network& other) {
  one.send(other.rank(), "there");
  CHECK(next(other).bytes == "there");
  other.send(one.rank(), "back");
  CHECK(next(one).bytes == "back");
}

inline double seconds_for(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
}

/// Keeps the texts that a job's callbacks are given.
class notes {
public:
  auto taker() const {
    return [queue = queue_](const std::string& text) { queue->push({.bytes = text}); };
  }

  /// Waits for the next.
  doctest::String take() const {
    const auto limit = std::chrono::steady_clock::now() + 30s;
    queue_->push({.bytes = "nothing was noted"}, limit);
    return queue_->pop().bytes.c_str();
  }

private:
  std::shared_ptr<detail::event_queue> queue_ = std::make_shared<detail::event_queue>();
};

/// A path that does not exist yet, and no longer afterwards.
struct scratch_folder {
  static inline int count = 0;
  std::filesystem::path path =
      std::filesystem::temp_directory_path() /
      ("throng-links-" + std::to_string(::getpid()) + "-" + std::to_string(++count));

  ~scratch_folder() { std::filesystem::remove_all(path); }
};

}  // namespace throng::test::links
