#include "throng/spaces/links/roles.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "throng/spaces/links/judges.hpp"
#include "throng/spaces/links/loopback.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail::links {
namespace {

bool is_remote(const Roster::Member& member) { return !is_loopback(member.process().address()); }

Roster await_members(unsigned size, gathering& others) {
  // Until all are there, any may yet be replaced.
  while (!others.knows_all(size)) {
    for (unsigned rank = 1; rank < size; ++rank) others.await(rank, Packet::kHello);
  }
  Roster roster;
  for (unsigned rank = 1; rank < size; ++rank) {
    Roster::Member& member = *roster.add_members();
    member.set_rank(rank);
    *member.mutable_process() = others.await(rank, Packet::kHello).hello().process();
  }
  // No other host can call a member that came over loopback, so those do the calling.
  std::ranges::stable_partition(*roster.mutable_members(), is_remote);
  return roster;
}

/// Nobody calls the last member, so it opens no port.
void collect_ports(Roster& roster, mesh& links, gathering& others) {
  const int called = roster.members_size() - 1;
  for (int i = 0; i < roster.members_size(); ++i) {
    Packet packet;
    packet.set_listen(i < called);
    links.tell(roster.members(i).rank(), packet);
  }
  for (int i = 0; i < called; ++i) {
    Roster::Member& member = *roster.mutable_members(i);
    member.set_port(others.await(member.rank(), Packet::kListeningPort).listening_port());
  }
}

Verdict await_admission(unsigned peer, gathering& others) {
  Verdict verdict = others.await(peer, Packet::kVerdict).verdict();
  if (verdict.refusal().empty()) return verdict;
  const std::string who = peer == 0 ? "the coordinator" : fmt::format("space {}", peer);
  throw input_error(fmt::format("{} turned this process away: {}", who, verdict.refusal()));
}

void link_members(const Roster& roster, const Verdict& welcome, mesh& links, gathering& others) {
  Packet greeting;
  greeting.mutable_greeting()->set_job_id(welcome.job_id());
  greeting.mutable_greeting()->set_rank(welcome.rank());

  const auto& members = roster.members();
  for (const Roster::Member& member : members) others.name(member.rank(), member.process());
  const auto self = std::ranges::find(members, welcome.rank(), &Roster::Member::rank);
  for (auto other = members.begin(); other != self; ++other) {
    const endpoint where{other->process().address(), static_cast<std::uint16_t>(other->port())};
    links.call(other->rank(), others.dial(other->rank(), where), greeting);
  }
  for (auto other = members.begin(); other != members.end(); ++other) {
    if (other < self) await_admission(other->rank(), others);
    if (other > self) others.await(other->rank(), Packet::kGreeting);
  }
}

}  // namespace

seat gather_as_coordinator(const job& wanted, mesh& links, gathering& others) {
  others.name(0, this_process());
  descriptor listener = listen_on({wanted.host, wanted.port});
  const std::uint16_t port = local_end(listener).port;
  // This door stays open, to tell latecomers that the job is full.
  links.open_door(std::move(listener), coordinator_judge(wanted, others.ranks_taken()));
  if (wanted.on_listening) wanted.on_listening(port);

  Packet packet;
  Roster& roster = *packet.mutable_roster() = await_members(wanted.size, others);
  collect_ports(roster, links, others);
  for (unsigned rank = 1; rank < wanted.size; ++rank) links.tell(rank, packet);
  for (unsigned rank = 1; rank < wanted.size; ++rank) others.await(rank, Packet::kReady);
  packet.mutable_start();
  for (unsigned rank = 1; rank < wanted.size; ++rank) links.tell(rank, packet);
  return {0, wanted.size};
}

seat gather_as_member(const job& wanted, mesh& links, gathering& others) {
  descriptor socket =
      others.dial(0, {wanted.host.empty() ? "localhost" : wanted.host, wanted.port});
  const std::string address = local_end(socket).host;
  Packet packet;
  *packet.mutable_hello() = hello_for(wanted);
  packet.mutable_hello()->mutable_process()->set_address(address);
  links.call(0, std::move(socket), packet);
  const Verdict welcome = await_admission(0, others);
  others.name(0, welcome.coordinator());

  if (others.await(0, Packet::kListen).listen()) {
    descriptor listener = listen_on({address, 0});
    packet.set_listening_port(local_end(listener).port);
    links.open_door(std::move(listener), member_judge(welcome));
    links.tell(0, packet);
  }
  link_members(others.await(0, Packet::kRoster).roster(), welcome, links, others);
  links.close_door();

  others.heed_only_coordinator();
  packet.mutable_ready();
  links.tell(0, packet);
  others.await(0, Packet::kStart);
  return {welcome.rank(), welcome.size()};
}

}  // namespace throng::detail::links
