#include "throng/spaces/services/catalog.hpp"

#include <algorithm>
#include <string_view>

#include <fmt/format.h>

#include "throng/actors/behavior_type_of.hpp"
#include "throng/spaces/services/figure_source.hpp"
#include "throng/spaces/services/groups.hpp"
#include "throng/spaces/services/names.hpp"
#include "throng/support/errors.hpp"
#include "throng/support/parse_number.hpp"

namespace throng::detail {
namespace {

/// The space's own actor, which gets what no service has a case for.
struct space_actor : behavior {
  THRONG_STATE(space_actor)

  void refuse(context& self, const message<anything>& mail) const {
    // Answering answers could go on for ever.
    if (mail.id && !mail.in_reply_to) self.reply(mail, services::absent{mail->type_name()});
  }
  static constexpr auto cases() { return std::tuple{on<anything>().then<&space_actor::refuse>()}; }
};

struct broadcast_service : behavior {
  THRONG_STATE(broadcast_service)

  void spread(context& self, const message<services::broadcast>& mail) const {
    self.forward(audience{mail->everywhere}, mail, mail->content);
    confirm(self, mail);
  }
  static constexpr auto cases() {
    return std::tuple{on<services::broadcast>().then<&broadcast_service::spread>()};
  }
};

struct statistics_service : behavior {
  THRONG_STATE(statistics_service)

  void answer(context& self, const message<services::get_figures>& mail) const {
    self.reply(mail, self.shared<figure_source>().read());
  }
  static constexpr auto cases() {
    return std::tuple{on<services::get_figures>().then<&statistics_service::answer>()};
  }
};

struct parking_service : behavior {
  THRONG_STATE(parking_service)

  void change(context& self, const message<services::set_caps>& mail) const {
    gauges& meters = self.shared<figure_source>().meters();
    if (mail->max_live) meters.max_live.set(*mail->max_live);
    if (mail->max_memory) meters.max_memory.set(*mail->max_memory);
    confirm(self, mail);
  }

  void answer(context& self, const message<services::get_parking>& mail) const {
    self.reply(mail, self.shared<figure_source>().read_parking());
  }

  static constexpr auto cases() {
    return std::tuple{on<services::set_caps>().then<&parking_service::change>(),
                      on<services::get_parking>().then<&parking_service::answer>()};
  }
};

/// Whether `NAME` or `NAME@SPACE` applies to this space.
bool applies_here(std::string_view choice, const rules& run) {
  const auto at = choice.find('@');
  if (at == std::string_view::npos) return true;
  const auto space = parse_number<std::uint32_t>(choice.substr(at + 1));
  if (!space) {
    throw input_error(fmt::format("expected the number of a space after the @ in '{}'", choice));
  }
  return *space % run.space_count() == run.space;
}

}  // namespace

std::vector<service> standard_services(clock_kind clock) {
  // Spawning and migration are calls on `context`, so no behavior stands behind them.
  std::vector<service> all{
      {.name = "space", .type = &type_of<space_actor>(), .mandatory = true, .is_kept = true},
      {.name = "broadcast", .type = &type_of<broadcast_service>(), .mandatory = true},
      {.name = "names", .type = &type_of<name_service>(), .is_kept = true},
      {.name = "groups", .type = &type_of<group_service>(), .is_kept = true},
      {.name = "statistics", .type = &type_of<statistics_service>()}};
  if (clock == clock_kind::steps)
    all.push_back({.name = "parking", .type = &type_of<parking_service>()});
  return all;
}

void choose_services(rules& run) {
  for (service& each : run.services) each.offered = each.mandatory;
  for (const std::string& choice : run.options.services) {
    const std::string name = choice.substr(0, choice.find('@'));
    const bool is_here = applies_here(choice, run);
    std::string known = "all, none";
    bool is_known = name == "none";
    for (service& each : run.services) {
      if (!each.mandatory) known += ", " + each.name;
      if (name != "all" && name != each.name) continue;
      is_known = true;
      each.offered = each.offered || is_here;
    }
    if (!is_known)
      throw input_error(fmt::format("unknown service '{}': there are {}", name, known));
  }
}

}  // namespace throng::detail
