#include "throng/spaces/links/peer_link.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace throng::detail::links {

using std::chrono::milliseconds;

peer_link::peer_link(event_loop& loop, descriptor socket, side role, milliseconds deadline)
    : stream_(loop, std::move(socket), role,
              {.on_bytes = [this](std::string_view bytes) { take(bytes); },
               .on_progress = [this] { owner_.on_progress(stream_.unsent()); },
               .on_failure = [this](const link_error& error) { fail(error); }}),
      ticker_(std::in_place, loop, [this] { tick(); }),
      deadline_(deadline) {
  keep_pace_with(deadline);
}

void peer_link::trust() {
  trusted_ = true;
  silence_ = {};
  beat();
}

void peer_link::send(const Packet& packet) {
  if (parting_) return;
  stream_.write(encode(packet));
  stream_.flush();
}

void peer_link::queue_frame(std::string frame) {
  if (parting_) return;
  Packet header;
  header.set_frame_size(frame.size());
  stream_.write(encode(header));
  stream_.write(std::move(frame));
}

void peer_link::flush() {
  stream_.flush();
  owner_.on_progress(stream_.unsent());
}

void peer_link::part(const Packet& last) {
  send(last);
  parting_ = true;
}

void peer_link::end(const ending& end) {
  if (!stream_.is_open()) return;
  stream_.close();
  ticker_.reset();
  std::exchange(owner_, {}).on_end(end);
}

void peer_link::fail(const link_error& error) {
  if (!dynamic_cast<const stranger_error*>(&error)) return end({ending::lost, error.what()});
  // Even a caller that cannot read this learns from it that it has not met TLS.
  Packet last;
  last.mutable_verdict()->set_refusal(error.what());
  send(last);
  end({ending::stranger, error.what()});
}

void peer_link::take(std::string_view bytes) {
  // Any byte is a sign of life, so a long frame needs no heartbeats within it.
  if (trusted_) silence_ = {};
  while (!bytes.empty() && stream_.is_open()) {
    if (frame_lacks_ > 0) {
      fill_frame(bytes);
    } else if (const auto packet = reader_.read(bytes)) {
      take(*packet);
    }
  }
}

void peer_link::take(const Packet& packet) {
  switch (packet.kind_case()) {
    case Packet::kFrameSize:
      return begin_frame(packet.frame_size());
    case Packet::kHeartbeatDeadlineMs:
      if (trusted_) keep_pace_with(milliseconds{packet.heartbeat_deadline_ms()});
      return;
    case Packet::kLeave:
      return end({ending::left, "it left"});
    case Packet::kGaveUp:
      return end({ending::lost, "it gave up: " + packet.gave_up()});
    default:
      // A copy, since it may replace itself.
      if (!parting_) std::function{owner_.on_packet}(packet);
  }
}

void peer_link::begin_frame(std::size_t size) {
  if (!trusted_) throw stranger_error("it sent a frame before it was admitted");
  if (size == 0) return owner_.on_frame({});
  frame_lacks_ = size;
  try {
    frame_.reserve(size);
  } catch (const std::exception&) {
    throw link_error(fmt::format("there is no memory for its frame of {} bytes", size));
  }
}

void peer_link::fill_frame(std::string_view& bytes) {
  const std::string_view taken = bytes.substr(0, frame_lacks_);
  frame_ += taken;
  frame_lacks_ -= taken.size();
  bytes.remove_prefix(taken.size());
  if (frame_lacks_ == 0) owner_.on_frame(std::exchange(frame_, {}));
}

void peer_link::beat() {
  Packet heartbeat;
  heartbeat.set_heartbeat_deadline_ms(static_cast<std::uint64_t>(deadline_.count()));
  send(heartbeat);
}

void peer_link::keep_pace_with(milliseconds deadline) {
  constexpr int ticks_per_deadline = 10;
  const std::chrono::nanoseconds span =
      std::clamp<milliseconds>(deadline, milliseconds{1}, std::chrono::hours{1});
  if (span / ticks_per_deadline >= period_) return;
  period_ = span / ticks_per_deadline;
  ticker_->set_period(period_);
}

void peer_link::tick() {
  silence_ += period_;
  if (std::chrono::floor<milliseconds>(silence_) >= deadline_) {
    const double seconds = std::chrono::duration<double>{deadline_}.count();
    end({ending::lost, fmt::format("it was silent for {:g} s", seconds)});
  } else if (trusted_ && stream_.unsent() == 0) {
    beat();
  }
}

}  // namespace throng::detail::links
