#include <fmt/format.h>

#include "throng/cli/launch/role.hpp"
#include "throng/cli/system/timing.hpp"
#include "throng/spaces/links/loopback.hpp"

namespace throng::cli {
namespace {

class manual final : public role {
public:
  manual(const std::string& program, const deployment& where) : role(program), where_(where) {}

  bool is_first() const override { return where_.rank == 0U; }
  bool is_alone() const override { return false; }

  std::shared_ptr<network> join(job wanted) override {
    wanted.rank = where_.rank;
    wanted.size = where_.spaces.value_or(0);
    wanted.host = where_.coordinator->host;
    wanted.port = where_.coordinator->port;
    wanted.replaces_members = true;
    if (where_.credentials_dir) wanted.keys = credentials::load(*where_.credentials_dir);

    const std::jthread reminder([this](const std::stop_token& stop) {
      if (sleep_for(std::chrono::seconds{5}, stop)) say(what_is_awaited());
    });
    std::shared_ptr<network> links = throng::join(wanted);
    // Nothing else tells which of the others share this machine.
    if (detail::links::is_loopback(wanted.host)) on_machine_ = links->size();
    return links;
  }

  unsigned cores() const override { return role::cores() / on_machine_; }

private:
  std::string what_is_awaited() const {
    return fmt::format("waiting at {}:{} for {}", where_.coordinator->host,
                       where_.coordinator->port,
                       is_first() ? "the other spaces"
                                  : "the coordinator, which has --rank 0, and the other spaces");
  }

  deployment where_;
  unsigned on_machine_ = 1;
};

}  // namespace

std::unique_ptr<role> manual_role(const std::string& program, const deployment& where) {
  return std::make_unique<manual>(program, where);
}

}  // namespace throng::cli
