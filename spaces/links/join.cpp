#include "throng/spaces/links/join.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "throng/spaces/links/judges.hpp"
#include "throng/spaces/links/roles.hpp"
#include "throng/spaces/loss_error.hpp"
#include "throng/support/errors.hpp"

namespace throng {
namespace {

using namespace detail::links;

class socket_network final : public network {
public:
  socket_network(std::unique_ptr<mesh> links, unsigned rank, std::vector<std::string> names)
      : links_(std::move(links)), rank_(rank), names_(std::move(names)) {}

  unsigned rank() const override { return rank_; }
  unsigned size() const override { return static_cast<unsigned>(names_.size()); }
  std::string name_of(unsigned space) const override { return names_.at(space); }

  void send(unsigned peer, std::string frame) override {
    links_->send(checked(peer), std::move(frame));
  }
  void throttle() override { links_->throttle(); }
  event receive() override { return links_->events().pop(); }
  void spill_into(const std::string& folder) override { links_->events().spill_into(folder); }
  void interrupt() override { links_->events().push({event::interrupted, rank_}); }
  void drop(unsigned peer) override { links_->drop(checked(peer)); }

private:
  unsigned checked(unsigned peer) const {
    if (peer < size() && peer != rank_) return peer;
    throw std::out_of_range(fmt::format("space {} has no link to space {}", rank_, peer));
  }

  std::unique_ptr<mesh> links_;
  unsigned rank_;
  std::vector<std::string> names_;
};

void validate(const job& wanted) {
  if (wanted.rank == 0U && wanted.size == 0) {
    throw input_error("the coordinator must know the number of spaces");
  }
  if (wanted.rank != 0U && wanted.port == 0) {
    throw input_error("a member must know the coordinator's port");
  }
  if (wanted.deadline.count() <= 0) throw input_error("the deadline must be above zero");
  if (hello_for(wanted).ByteSizeLong() > max_packet_bytes / 2) {
    throw input_error(fmt::format("the job's terms are over {} bytes long", max_packet_bytes / 2));
  }
}

}  // namespace

std::shared_ptr<network> join(const job& wanted) {
  validate(wanted);
  gathering others{wanted};
  auto links = std::make_unique<mesh>(wanted, others.observer());
  try {
    const auto gather = wanted.rank == 0U ? gather_as_coordinator : gather_as_member;
    const auto [rank, size] = gather(wanted, *links, others);
    links->start();
    return std::make_shared<socket_network>(std::move(links), rank, others.names(size));
  } catch (const run_error& error) {
    links->give_up(error.what());
    const std::string text = fmt::format("the job did not gather: {}", error.what());
    if (dynamic_cast<const loss_error*>(&error) != nullptr) throw loss_error(text);
    throw run_error(text);
  } catch (const std::exception& error) {
    if (links) links->give_up(error.what());
    throw;
  }
}

}  // namespace throng
