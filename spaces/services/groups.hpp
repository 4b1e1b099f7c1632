#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "throng/actors/cases.hpp"
#include "throng/spaces/services/keepers.hpp"

namespace throng::detail {

struct group_service : behavior {
  std::map<std::string, std::set<address>> members;
  holdings memberships;
  THRONG_STATE(group_service, members, memberships)

  void join(context& self, const message<services::join_group>& mail) {
    if (passes_on(self, mail, mail->group)) return;
    members[mail->group].insert(mail.sender);
    memberships.add(self, mail.sender, mail->group);
    confirm(self, mail);
  }

  void leave(context& self, const message<services::leave_group>& mail) {
    if (passes_on(self, mail, mail->group)) return;
    remove(mail.sender, mail->group);
    memberships.remove(self, mail.sender, mail->group);
    confirm(self, mail);
  }

  void publish(context& self, const message<services::publish>& mail) const {
    if (passes_on(self, mail, mail->group)) return;
    const auto group = members.find(mail->group);
    if (group == members.end()) return;
    self.forward(std::vector(group->second.begin(), group->second.end()), mail, mail->content);
  }

  void forget(context& /*self*/, const message<down>& death) {
    for (const std::string& group : memberships.take_all(death.sender)) remove(death.sender, group);
  }

  void remove(address member, const std::string& name) {
    const auto group = members.find(name);
    if (group == members.end()) return;
    group->second.erase(member);
    if (group->second.empty()) members.erase(group);
  }

  static constexpr auto cases() {
    return std::tuple{on<services::join_group>().then<&group_service::join>(),
                      on<services::leave_group>().then<&group_service::leave>(),
                      on<services::publish>().then<&group_service::publish>(),
                      on<down>().then<&group_service::forget>()};
  }
};

}  // namespace throng::detail
