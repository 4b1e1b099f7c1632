#include "throng/spaces/links/gathering.hpp"

#include <algorithm>
#include <future>
#include <thread>

#include <fmt/format.h>

#include "throng/spaces/loss_error.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail::links {
namespace {

using namespace std::chrono_literals;

/// How often a wait looks up to ask `give_up`.
constexpr auto glance = 50ms;

/// Nothing can interrupt a name lookup or CAF's connect, so they get a thread that may be left
/// behind. It shares nothing but its result.
std::future<descriptor> connect_aside(const endpoint& where) {
  std::packaged_task<descriptor()> task{[where] { return connect_to(where); }};
  std::future<descriptor> socket = task.get_future();
  std::thread{std::move(task)}.detach();
  return socket;
}

}  // namespace

gathering::gathering(const job& wanted) : job_(wanted) {}

mesh::observer gathering::observer() {
  const auto on_packet = [this](unsigned peer, const Packet& packet) {
    if (packet.has_hello()) name(peer, packet.hello().process());
    const std::scoped_lock lock(mutex_);
    packets_.try_emplace({peer, packet.kind_case()}, packet);
    news_.notify_one();
  };
  const auto on_end = [this](unsigned peer, const ending& end) {
    if (job_.replaces_members && job_.rank == 0U && !knows_all(job_.size)) {
      free_rank(peer, end);
      return false;
    }
    const std::scoped_lock lock(mutex_);
    ends_.emplace_back(peer, end);
    news_.notify_one();
    return true;
  };
  return {on_packet, on_end};
}

void gathering::free_rank(unsigned peer, const ending& end) {
  std::unique_lock lock(mutex_);
  const std::string name = name_of(peer);
  ranks_taken_->erase(peer);
  processes_.erase(peer);
  std::erase_if(packets_, [peer](const auto& each) { return each.first.first == peer; });
  lock.unlock();
  if (!job_.on_refusal) return;
  job_.on_refusal(fmt::format("lost {}: {}; waiting for another in its place", name, end.cause));
}

Packet gathering::await(unsigned peer, Packet::KindCase kind) {
  for (;;) {
    {
      std::unique_lock lock(mutex_);
      if (!packets_.contains({peer, kind})) {
        check_ends();
        news_.wait_for(lock, glance);
      }
      if (const auto found = packets_.find({peer, kind}); found != packets_.end()) {
        return found->second;
      }
    }
    check([&] { return describe_wait(peer, kind); });
  }
}

descriptor gathering::dial(unsigned peer, const endpoint& where) {
  std::string failure = "No answer";
  const auto first_try = clock::now();
  const auto check_all = [&] {
    const auto complaint = [&] {
      return fmt::format("cannot reach space {} at {}: {}", peer, where.text(), failure);
    };
    check(complaint);
    // A member is called only once it listens, so waiting on would only hide the cause.
    if (peer != 0 && clock::now() - first_try > job_.deadline) throw run_error(complaint());
    const std::scoped_lock lock(mutex_);
    check_ends();
  };
  for (;;) {
    std::future<descriptor> socket = connect_aside(where);
    while (socket.wait_for(glance) != std::future_status::ready) check_all();
    try {
      return socket.get();
    } catch (const link_error& error) {
      failure = error.what();
    }
    check_all();
    // Quick for processes that start together, and light on the name server in a long wait.
    const clock::duration pause = (clock::now() - first_try) / 8;
    std::this_thread::sleep_for(std::clamp<clock::duration>(pause, 2ms, 200ms));
  }
}

void gathering::heed_only_coordinator() {
  const std::scoped_lock lock(mutex_);
  check_ends();
  only_coordinator_ = true;
}

void gathering::name(unsigned space, const Process& process) {
  const std::scoped_lock lock(mutex_);
  processes_[space] = process;
}

bool gathering::knows_all(unsigned size) {
  const std::scoped_lock lock(mutex_);
  return processes_.size() == size;
}

std::vector<std::string> gathering::names(unsigned size) {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> all(size);
  for (unsigned space = 0; space < size; ++space) all[space] = name_of(space);
  return all;
}

void gathering::check(const std::function<std::string()>& what_is_missing) {
  if (const auto reason = job_.give_up ? job_.give_up() : std::nullopt) throw run_error(*reason);
  if (std::chrono::floor<std::chrono::milliseconds>(clock::now() - began_) < job_.patience) return;
  const std::scoped_lock lock(mutex_);
  const double seconds = std::chrono::duration<double>{job_.patience}.count();
  throw run_error(fmt::format("after {:g} s, {}", seconds, what_is_missing()));
}

void gathering::check_ends() {
  for (const auto& [peer, end] : ends_) {
    if (only_coordinator_ && peer != 0) continue;
    if (end.kind == ending::stranger) {
      throw input_error(fmt::format("cannot join {}: {}", name_of(peer), end.cause));
    }
    throw loss_error(fmt::format("lost {}: {}", name_of(peer), end.cause));
  }
}

std::string gathering::describe_wait(unsigned peer, Packet::KindCase kind) const {
  if (kind == Packet::kListen) return "the coordinator is still waiting for other spaces";
  if (kind != Packet::kHello) return "still waiting for " + name_of(peer);
  std::vector<unsigned> absent;
  for (unsigned space = 0; space < job_.size; ++space) {
    if (!processes_.contains(space)) absent.push_back(space);
  }
  return fmt::format("still waiting for space{} {}", absent.size() == 1 ? "" : "s",
                     fmt::join(absent, ", "));
}

std::string gathering::name_of(unsigned space) const {
  const auto found = processes_.find(space);
  if (found != processes_.end()) {
    const Process& process = found->second;
    return fmt::format("space {} ({}, process {})", space, process.host_name(), process.id());
  }
  if (space == 0) return "the coordinator at " + endpoint{job_.host, job_.port}.text();
  return fmt::format("space {}", space);
}

}  // namespace throng::detail::links
