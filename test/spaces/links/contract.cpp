// What every kind of network promises.

#include <random>
#include <thread>

#include "test/spaces/links/loopback.hpp"
#include "throng/spaces/links/in_process.hpp"

namespace throng::test::links {
namespace {

/// Runs the rest of the test case once over each kind.
networks any_networks(unsigned size) {
  networks spaces;
  SUBCASE("in process") { spaces = in_process_networks(size); }
  SUBCASE("in process, delayed") { spaces = in_process_networks(size, {7, 100us, 500us}); }
  SUBCASE("TCP") { spaces = gather(job_of(size, transport_kind::tcp)); }
  SUBCASE("TLS") { spaces = gather(job_of(size, transport_kind::tls)); }
  return spaces;
}

std::string noise(std::size_t size, std::size_t seed) {
  std::minstd_rand random(seed + 1);
  std::string bytes(size, '\0');
  // A prime stride marks every part of a long frame, in a fraction of the time.
  for (std::size_t i = 0; i < size; i += size < 4096 ? 1 : 61) {
    bytes[i] = static_cast<char>(random());
  }
  return bytes;
}

void check_next(network& space, event::kind_type kind, unsigned peer) {
  const event got = next(space);
  CHECK(got.kind == kind);
  CHECK(got.peer == peer);
}

TEST_CASE("spaces know their number and each other's names") {
  const networks spaces = any_networks(3);
  for (unsigned rank = 0; rank < 3; ++rank) {
    CHECK(spaces[rank]->rank() == rank);
    CHECK(spaces[rank]->size() == 3);
    CHECK(spaces[rank]->name_of(2).starts_with("space 2"));
    CHECK(spaces[rank]->name_of(0) == spaces[0]->name_of(0));
  }
  CHECK_THROWS_AS(spaces[1]->send(1, "itself"), std::out_of_range);
  CHECK_THROWS_AS(spaces[1]->drop(3), std::out_of_range);
}

TEST_CASE("frames of any length arrive whole and in order") {
  const networks spaces = any_networks(2);
  std::vector<std::size_t> sizes{0, 1, 0, 9'000'001};
  for (const std::size_t edge : {1U << 7U, 1U << 14U, 1U << 16U, 1U << 20U}) {
    for (std::size_t size = edge - 8; size <= edge + 1; ++size) sizes.push_back(size);
  }
  for (const std::size_t size : sizes) spaces[1]->send(0, noise(size, size));
  for (const std::size_t size : sizes) {
    const event got = next(*spaces[0]);
    REQUIRE(got.kind == event::frame);
    REQUIRE_MESSAGE((got.bytes == noise(size, size)), size);
  }
}

TEST_CASE("each of several threads' frames keep their order") {
  constexpr int threads = 3;
  constexpr int frames = 1000;
  const networks spaces = any_networks(2);
  std::vector<std::jthread> senders(threads);
  for (char id = 0; std::jthread & sender : senders) {
    sender = std::jthread{[&spaces, id = id++] {
      for (int i = 0; i < frames; ++i) spaces[0]->send(1, id + std::to_string(i));
    }};
  }
  std::vector<int> counts(threads);
  for (int i = 0; i < threads * frames; ++i) {
    const std::string bytes = next(*spaces[1]).bytes;
    REQUIRE(bytes.substr(1) == std::to_string(counts.at(static_cast<std::size_t>(bytes[0]))++));
  }
}

TEST_CASE("all spaces may send more than any window before one receives") {
  constexpr int frames = 16;
  const networks spaces = any_networks(3);
  const std::string frame = noise(1 << 20, 0);
  std::vector<std::jthread> senders;
  for (const auto& space : spaces) {
    senders.emplace_back([&] {
      for (int i = 0; i < frames; ++i) {
        for (const unsigned ahead : {1U, 2U}) space->send((space->rank() + ahead) % 3, frame);
        space->throttle();
      }
    });
  }
  senders.clear();
  for (const auto& space : spaces) {
    for (int i = 0; i < 2 * frames; ++i) REQUIRE((next(*space).bytes == frame));
  }
}

TEST_CASE("an interrupt wakes a receiver") {
  const networks spaces = any_networks(2);
  const std::jthread waker{[&] { spaces[0]->interrupt(); }};
  CHECK(spaces[0]->receive().kind == event::interrupted);
}

TEST_CASE("a space that ends delivers what it sent and then takes leave") {
  networks spaces = any_networks(3);
  const std::string frame = noise(20'000'000, 1);
  spaces[1]->send(0, frame);  // Still on its way in as the space ends.
  spaces[0]->send(1, frame);
  spaces[0].reset();

  CHECK((next(*spaces[1]).bytes == frame));
  check_next(*spaces[1], event::left, 0);
  check_next(*spaces[2], event::left, 0);
  spaces[1]->send(0, frame);
  spaces[1]->throttle();
  check_linked(*spaces[1], *spaces[2]);
}

TEST_CASE("a dropped link is lost at both ends, once, and the others stay") {
  networks spaces = any_networks(3);
  spaces[1]->drop(2);
  check_next(*spaces[1], event::lost, 2);
  check_next(*spaces[2], event::lost, 1);
  spaces[2]->drop(1);
  spaces[2]->send(1, "dropped");
  spaces[2].reset();
  check_next(*spaces[0], event::left, 2);
  check_linked(*spaces[0], *spaces[1]);
}

TEST_CASE("a seed decides where a link within the process is cut") {
  const auto frames_before_cut = [](std::uint64_t seed) {
    const networks spaces = in_process_networks(2, {.seed = seed, .cut_within = 50});
    for (int i = 0; i < 50; ++i) {
      spaces[0]->send(1, "there");
      spaces[1]->send(0, "back");
    }
    int frames = 0;
    while (next(*spaces[0]).kind == event::frame) ++frames;
    return frames;
  };
  CHECK(frames_before_cut(1) == frames_before_cut(1));
  CHECK(frames_before_cut(1) != frames_before_cut(2));
}

}  // namespace
}  // namespace throng::test::links
