#include "throng/spaces/links/ticker.hpp"

#include <cerrno>
#include <cstring>

#include <fmt/format.h>
#include <sys/timerfd.h>

#include "throng/support/errors.hpp"

namespace throng::detail::links {
namespace {

descriptor make_timer() {
  descriptor timer{::timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC)};
  if (!timer) throw resource_error(fmt::format("cannot make a timer: {}", std::strerror(errno)));
  return timer;
}

}  // namespace

ticker::ticker(event_loop& loop, std::function<void()> on_tick)
    : timer_(loop, make_timer(), [this, on_tick = std::move(on_tick)] {
        std::uint64_t ticks = 0;
        if (::read(timer_.number(), &ticks, sizeof ticks) > 0) on_tick();
      }) {}

void ticker::set_period(std::chrono::nanoseconds period) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(period);
  const timespec interval{seconds.count(), (period - seconds).count()};
  const itimerspec setting{interval, interval};
  ::timerfd_settime(timer_.number(), 0, &setting, nullptr);
}

}  // namespace throng::detail::links
