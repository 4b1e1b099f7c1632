#pragma once

#include <map>
#include <string>
#include <vector>

#include "throng/actors/cases.hpp"
#include "throng/spaces/services/keepers.hpp"

namespace throng::detail {

struct name_service : behavior {
  std::map<std::string, address> holders;
  std::map<std::string, std::vector<promise>> seekers;
  holdings names;
  THRONG_STATE(name_service, holders, seekers, names)

  void bind(context& self, const message<services::bind_name>& mail) {
    if (passes_on(self, mail, mail->name)) return;
    const auto [bound, is_new] =
        holders.emplace(mail->name, mail->actor ? mail->actor : mail.sender);
    const services::holder answer{bound->first, bound->second};
    if (mail.needs_reply) self.reply(mail, answer);
    if (!is_new) return;
    names.add(self, answer.actor, answer.name);
    if (auto waiting = seekers.extract(answer.name)) {
      for (const promise& seeker : waiting.mapped()) self.reply(seeker, answer);
    }
  }

  void unbind(context& self, const message<services::unbind_name>& mail) {
    if (passes_on(self, mail, mail->name)) return;
    if (auto bound = holders.extract(mail->name)) names.remove(self, bound.mapped(), mail->name);
    confirm(self, mail);
  }

  void find(context& self, const message<services::find_name>& mail) {
    if (passes_on(self, mail, mail->name)) return;
    const auto bound = holders.find(mail->name);
    if (bound == holders.end() && mail->wait) {
      seekers[mail->name].push_back(self.defer(mail));
    } else {
      self.reply(mail,
                 services::holder{mail->name, bound != holders.end() ? bound->second : address{}});
    }
  }

  void forget(context& /*self*/, const message<down>& death) {
    for (const std::string& name : names.take_all(death.sender)) holders.erase(name);
  }

  static constexpr auto cases() {
    return std::tuple{on<services::bind_name>().then<&name_service::bind>(),
                      on<services::unbind_name>().then<&name_service::unbind>(),
                      on<services::find_name>().then<&name_service::find>(),
                      on<down>().then<&name_service::forget>()};
  }
};

}  // namespace throng::detail
