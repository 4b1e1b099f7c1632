#include "throng/spaces/links/event_loop.hpp"

#include <cerrno>
#include <cstring>
#include <vector>

#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/io/middleman.hpp>
#include <caf/io/network/default_multiplexer.hpp>
#include <caf/openssl/manager.hpp>
#include <fmt/format.h>
#include <sys/mman.h>

#include "throng/spaces/links/certificates.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail::links {
namespace {

using caf::io::network::default_multiplexer;
using caf::io::network::operation;

class configuration : public caf::actor_system_config {
public:
  explicit configuration(const job& wanted) {
    // No actor of ours runs here. Work stealing would poll, and detached actors can hang the end.
    set("scheduler.policy", caf::atom("sharing"));
    set("scheduler.max-threads", 1);
    set("middleman.attach-utility-actors", true);
    load<caf::io::middleman>();
    if (wanted.transport == transport_kind::tls) use_tls(wanted.keys);
  }

private:
  void use_tls(const credentials& keys) {
    // With none CAF would take an anonymous cipher, and with bad ones fail only on connecting.
    if (const auto flaw = flaw_of(keys)) {
      throw input_error(fmt::format("the credentials for TLS are of no use: {}", *flaw));
    }
    openssl_cafile = path_to(keys.authority);
    openssl_certificate = path_to(keys.certificate);
    openssl_key = path_to(keys.key);
    load<caf::openssl::manager>();
  }

  /// CAF reads PEM from paths alone, anew for each connection. These lead to memory.
  std::string path_to(const std::string& text) {
    const descriptor& file = files_.emplace_back(::memfd_create("credentials", MFD_CLOEXEC));
    if (!file.write(text)) {
      throw resource_error(fmt::format("cannot hold the credentials: {}", std::strerror(errno)));
    }
    return fmt::format("/proc/self/fd/{}", file.number());
  }

  std::vector<descriptor> files_;
};

default_multiplexer& multiplexer_of(event_loop& loop) {
  return static_cast<default_multiplexer&>(loop.system().middleman().backend());
}

}  // namespace

struct event_loop::state {
  explicit state(const job& wanted) : config(wanted), actors(config) {}

  configuration config;
  caf::actor_system actors;
};

event_loop::event_loop(const job& wanted) : state_(std::make_unique<state>(wanted)) {}

event_loop::~event_loop() = default;

bool event_loop::uses_tls() const { return state_->actors.has_openssl_manager(); }

caf::actor_system& event_loop::system() { return state_->actors; }

void event_loop::post(std::function<void()> task) { multiplexer_of(*this).post(std::move(task)); }

// The base also turns Nagle's algorithm off, and closes the descriptor.
class watch::handler final : public caf::io::network::event_handler {
public:
  using event_handler::event_handler;

  void handle_event(operation ready) override {
    if (retired) return;
    // An error is for reading to find.
    (ready == operation::write ? on_writable : on_readable)();
  }
  void removed_from_loop(operation) override {}
  void graceful_shutdown() override {}

  void await(operation ready, bool wanted) {
    if (wanted) {
      backend().add(ready, fd(), this);
    } else {
      backend().del(ready, fd(), this);
    }
  }

  std::function<void()> on_readable;
  std::function<void()> on_writable;
  bool retired = false;
};

watch::watch(event_loop& loop, descriptor file, std::function<void()> on_readable,
             std::function<void()> on_writable)
    : loop_(loop), handler_(std::make_unique<handler>(multiplexer_of(loop), file.release())) {
  handler_->on_readable = std::move(on_readable);
  handler_->on_writable = std::move(on_writable);
  await_readable(true);
}

watch::~watch() {
  await_readable(false);
  await_writable(false);
  // The multiplexer points to the handler until the end of its round.
  handler_->retired = true;
  loop_.discard(std::move(handler_));
}

int watch::number() const { return handler_->fd(); }

void watch::await_readable(bool wanted) { handler_->await(operation::read, wanted); }

void watch::await_writable(bool wanted) { handler_->await(operation::write, wanted); }

}  // namespace throng::detail::links
