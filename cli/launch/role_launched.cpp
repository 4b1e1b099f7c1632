#include <atomic>
#include <chrono>

#include <unistd.h>

#include "throng/cli/launch/addresses.hpp"
#include "throng/cli/launch/notice.hpp"
#include "throng/cli/launch/role.hpp"
#include "throng/cli/launch/ssh.hpp"

namespace throng::cli {
namespace {

void send_progress(std::string_view line) { tell_launcher({notice::progress, std::string(line)}); }

/// The launcher does all the talking, so that the user hears each thing once.
class launched final : public role {
public:
  launched(const std::string& program, const deployment& where, invitation card, mirror& folders)
      : role(program),
        listen_(where.listen),
        patience_(std::chrono::ceil<std::chrono::seconds>(3 * where.peer_deadline)),
        card_(std::move(card)),
        folders_(folders) {}

  bool is_first() const override { return card_.place.rank == 0; }
  mirror& folders() override { return folders_; }
  bool is_alone() const override { return false; }
  unsigned cores() const override { return role::cores() / card_.place.on_machine; }
  status_sink status_line() const override {
    return card_.shows_progress ? send_progress : nullptr;
  }

  std::shared_ptr<network> join(job wanted) override {
    card_.fill_in(wanted);
    wanted.on_loss = [this, pass_on = wanted.on_loss](unsigned peer, const std::string& cause) {
      if (first_lost_ < 0) first_lost_ = static_cast<int>(peer);
      pass_on(peer, cause);
    };
    if (!is_first()) return throng::join(wanted);
    wanted.host =
        listen_.value_or(card_.place.is_one_machine() ? loopback : address_reached_by_ssh());
    wanted.on_listening = [host = host_to_dial(wanted.host)](std::uint16_t port) {
      tell_launcher({notice::listening, host, port});
    };
    std::shared_ptr<network> links = throng::join(wanted);
    tell_launcher({notice::gathered});
    return links;
  }

  void report_refusal(const std::string& text) override { tell_launcher({notice::refusal, text}); }

  void report_loss(unsigned space, const std::string& text) override {
    tell_launcher({notice::written_off, text, static_cast<int>(space)});
  }

  void report_milestone(notice::kind_type reached) override {
    if (is_first()) tell_launcher({reached});
  }

private:
  void tell(const failure& fault) override {
    // If the launcher is lost too, a file on its way there blocks this for good.
    if (fault.is_symptom) ::alarm(static_cast<unsigned>(patience_.count()));
    tell_launcher(fault.is_symptom ? notice{notice::failed_by_loss, fault.cause, first_lost_}
                                   : notice{notice::failed, fault.cause, fault.status});
  }

  std::optional<std::string> listen_;
  std::chrono::seconds patience_;
  invitation card_;
  mirror& folders_;
  std::atomic<int> first_lost_ = -1;
};

}  // namespace

std::unique_ptr<role> launched_role(const std::string& program, const deployment& where,
                                    const invitation& card, mirror& folders) {
  return std::make_unique<launched>(program, where, card, folders);
}

}  // namespace throng::cli
