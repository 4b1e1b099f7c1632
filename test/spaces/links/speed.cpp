#include <algorithm>
#include <thread>

#include <fmt/format.h>

#include "test/spaces/links/loopback.hpp"

namespace throng::test::links {
namespace {

double median_round_trip(network& one, network& other) {
  std::vector<double> trips(5000);
  const std::jthread echo{[&other, count = trips.size()] {
    for (std::size_t i = 0; i < count; ++i) other.send(0, other.receive().bytes);
  }};
  for (double& trip : trips) {
    trip = seconds_for([&] {
      one.send(1, std::string(64, 'x'));
      one.receive();
    });
  }
  std::ranges::sort(trips);
  return trips[trips.size() / 2];
}

double frames_per_second(network& from, network& to, int count, std::size_t size) {
  return count / seconds_for([&] {
           const std::jthread sink{[&] {
             for (int i = 0; i < count; ++i) to.receive();
           }};
           for (int i = 0; i < count; ++i) {
             from.send(1, std::string(size, 'x'));
             from.throttle();
           }
         });
}

// A measurement for the manual, which runs only with --no-skip.
TEST_CASE("link speed" * doctest::skip()) {
  const transport_kind transport = either_transport();
  fmt::print("{}\n", transport == transport_kind::tls ? "TLS" : "TCP");
  networks spaces;
  for (const unsigned size : {16U, 2U}) {
    spaces.clear();
    const job wanted = job_of(size, transport);
    const double seconds = seconds_for([&] { spaces = gather(wanted); });
    fmt::print("  {} spaces gather in {:.0f} ms\n", size, seconds * 1e3);
  }
  network& one = *spaces[0];
  network& other = *spaces[1];
  fmt::print("  round trip: {:.0f} us\n", median_round_trip(one, other) * 1e6);
  fmt::print("  64 bytes: {:.0f} frames/s\n", frames_per_second(one, other, 500'000, 64));
  fmt::print("  1 MB: {:.0f} MB/s\n", frames_per_second(one, other, 1000, 1'000'000));
}

}  // namespace
}  // namespace throng::test::links
