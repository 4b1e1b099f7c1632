#include "throng/cli/launch/fleet.hpp"

#include <algorithm>
#include <iterator>

#include "throng/cli/launch/host_file.hpp"
#include "throng/cli/launch/ssh.hpp"
#include "throng/spaces/links/loopback.hpp"
#include "throng/support/errors.hpp"

namespace throng::cli {

fleet::fleet(const invocation& call, const deployment& where, std::vector<std::string> hosts)
    : where_(where), hosts_(std::move(hosts)), command_(command_to_launch(call)) {
  if (where.listen && detail::links::is_loopback(*where.listen) && !seat_of(0).is_one_machine()) {
    throw input_error("--listen: spaces on other hosts cannot reach " + *where.listen);
  }
}

void fleet::start_more() {
  while (spaces_.size() < hosts_.size()) {
    const auto rank = static_cast<unsigned>(spaces_.size());
    const std::string& host = hosts_[rank];
    if (logins_to(host) >= max_logins_at_once) return;
    spaces_.emplace_back(rank, host, where_, command_);
  }
}

unsigned fleet::logins_to(const std::string& host) const {
  unsigned count = 0;
  for (std::size_t rank = 0; rank < spaces_.size(); ++rank) {
    if (!spaces_[rank].has_started() && machine_of(hosts_[rank]) == machine_of(host)) ++count;
  }
  return count;
}

seat fleet::seat_of(unsigned rank) const {
  const auto on_machine = std::ranges::count(hosts_, machine_of(hosts_[rank]), machine_of);
  return {rank, static_cast<unsigned>(hosts_.size()), static_cast<unsigned>(on_machine)};
}

std::vector<notice> fleet::listen() {
  std::vector<const launched_process*> all;
  for (const launched_process& space : spaces_) all.push_back(&space);
  await_any(all);

  std::vector<notice> news;
  for (launched_process& space : spaces_)
    std::ranges::move(space.listen(), std::back_inserter(news));
  return news;
}

void fleet::dismiss(const std::function<void(const notice&)>& heed) {
  for (launched_process& space : spaces_) {
    if (space.has_started()) {
      space.process.end_input();
    } else {
      space.process.kill();
    }
  }
  const auto kill_at = std::chrono::steady_clock::now() + grace;
  while (!std::ranges::all_of(spaces_, &launched_process::has_ended) &&
         std::chrono::steady_clock::now() < kill_at) {
    for (const notice& news : listen()) heed(news);
  }
  spaces_.clear();
}

}  // namespace throng::cli
