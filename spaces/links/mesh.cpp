#include "throng/spaces/links/mesh.hpp"

#include <algorithm>

namespace throng::detail::links {

using namespace std::chrono_literals;
using event = network::event;

mesh::mesh(job wanted, observer gathering)
    : job_(std::move(wanted)), gathering_(std::move(gathering)), loop_(job_) {}

mesh::~mesh() {
  Packet last;
  last.mutable_leave();
  part(last, job_.deadline);
}

void mesh::open_door(descriptor listener, judge decide) {
  const auto admit = [this](unsigned peer, std::unique_ptr<peer_link> link, const Packet& first) {
    attach(peer, std::move(link));
    if (gathering_) gathering_->on_packet(peer, first);
  };
  loop_.call([&] { door_.emplace(loop_, std::move(listener), job_, std::move(decide), admit); });
}

void mesh::close_door() {
  loop_.call([this] { door_.reset(); });
}

void mesh::call(unsigned peer, descriptor socket, const Packet& first) {
  loop_.call([&] {
    auto link = std::make_unique<peer_link>(loop_, std::move(socket), side::calling, job_.deadline);
    link->send(first);
    attach(peer, std::move(link));
  });
}

void mesh::tell(unsigned peer, const Packet& packet) {
  loop_.post([this, peer, packet] {
    if (peer_link* link = link_to(peer)) link->send(packet);
  });
}

void mesh::start() {
  loop_.call([this] {
    gathering_.reset();
    if (!job_.on_loss) return;
    for (const auto& [peer, cause] : lost_before_start_) job_.on_loss(peer, cause);
  });
}

void mesh::give_up(const std::string& reason) {
  Packet last;
  last.set_gave_up(reason);
  // No frames are at stake, so a stopped peer is not worth a whole deadline.
  part(last, std::min(job_.deadline, 250ms));
}

void mesh::send(unsigned peer, std::string frame) {
  if (outgoing_.push(peer, std::move(frame))) loop_.post([this] { send_queued(); });
}

void mesh::drop(unsigned peer) {
  loop_.post([this, peer] {
    if (peer_link* link = link_to(peer)) link->end({ending::lost, "the link was cut"});
  });
}

void mesh::part(const Packet& last, std::chrono::milliseconds limit) {
  std::future<void> ended;
  loop_.call([&] {
    door_.reset();
    send_queued();
    for (const auto& [peer, link] : links_) link->part(last);
    if (!links_.empty()) ended = all_ended_.emplace().get_future();
  });
  if (!ended.valid()) return;
  ended.wait_for(limit);
  loop_.call([this] { links_.clear(); });
}

void mesh::attach(unsigned peer, std::unique_ptr<peer_link> link) {
  link->report_to({
      .on_packet =
          [this, peer](const Packet& packet) {
            if (gathering_) gathering_->on_packet(peer, packet);
          },
      .on_frame =
          [this, peer](std::string frame) {
            if (!all_ended_) events_.push({event::frame, peer, std::move(frame)});
          },
      .on_end = [this, peer](const ending& end) { detach(peer, end); },
      .on_progress = [this, peer](std::size_t unsent) { outgoing_.report(peer, unsent); },
  });
  link->trust();
  links_.emplace(peer, std::move(link));
}

void mesh::detach(unsigned peer, const ending& end) {
  loop_.discard(std::move(links_.extract(peer).mapped()));
  outgoing_.report(peer, 0);
  if (all_ended_) {
    if (links_.empty()) all_ended_->set_value();
    return;
  }
  if (gathering_ && !gathering_->on_end(peer, end)) return;
  if (end.kind == ending::left) return events_.push({event::left, peer});

  if (gathering_) {
    lost_before_start_.emplace_back(peer, end.cause);
  } else if (job_.on_loss) {
    job_.on_loss(peer, end.cause);
  }
  events_.push({event::lost, peer, end.cause});
}

peer_link* mesh::link_to(unsigned peer) {
  const auto found = links_.find(peer);
  return found == links_.end() ? nullptr : found->second.get();
}

void mesh::send_queued() {
  for (auto& [peer, frames] : outgoing_.take()) {
    if (peer_link* link = link_to(peer)) {
      for (std::string& frame : frames) link->queue_frame(std::move(frame));
      link->flush();
    } else {
      outgoing_.report(peer, 0);
    }
  }
}

}  // namespace throng::detail::links
