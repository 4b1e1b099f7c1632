// Tiny messages from a plain CAF 0.17 actor to one in another process, over TLS on loopback.
// Prints one JSON line, with the keys that the runner uses. Connecting is not timed.
//
// Every choice favours CAF: the messages flow one way, have no sender, and wait for nothing.
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include <caf/all.hpp>
#include <caf/io/all.hpp>
#include <caf/openssl/all.hpp>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

struct configuration : caf::actor_system_config {
  explicit configuration(const std::string& credentials) {
    load<caf::io::middleman>();
    load<caf::openssl::manager>();
    set("scheduler.max-threads", 1);
    set("scheduler.policy", caf::atom("sharing"));
    set("middleman.workers", 0);
    openssl_cafile = credentials + "/authority.pem";
    openssl_certificate = credentials + "/certificate.pem";
    openssl_key = credentials + "/key.pem";
  }
};

caf::behavior counter(caf::stateful_actor<std::int64_t>* self) {
  self->state = 0;
  return {[self](std::int32_t) { ++self->state; }, [self](caf::get_atom) { return self->state; }};
}

/// Sends its port down the channel, and serves until that closes.
[[noreturn]] void receive(const std::string& credentials, int channel) {
  configuration config{credentials};
  caf::actor_system system{config};
  const caf::actor sink = system.spawn(counter);
  auto port = caf::openssl::publish(sink, 0, "127.0.0.1");
  if (!port || ::write(channel, &*port, sizeof *port) < 0) std::_Exit(1);
  std::_Exit(static_cast<int>(::read(channel, &*port, 1)));
}

[[noreturn]] void send(const std::string& credentials, int channel, long count) {
  std::uint16_t port = 0;
  if (::read(channel, &port, sizeof port) <= 0) std::_Exit(1);
  configuration config{credentials};
  caf::actor_system system{config};
  const auto sink = caf::openssl::remote_actor(system, "127.0.0.1", port);
  if (!sink) std::_Exit(1);

  const caf::scoped_actor self{system};
  const auto start = std::chrono::steady_clock::now();
  for (long sent = 0; sent != count; ++sent) caf::anon_send(*sink, std::int32_t{0});
  const auto print = [start](std::int64_t received) {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    std::printf("{\"messages\": %ld, \"seconds\": {\"setup\": 0, \"run\": %.6f}}\n", received,
                elapsed.count());
  };
  self->request(*sink, std::chrono::minutes{2}, caf::get_atom::value)
      .receive(print, [](const caf::error&) { std::_Exit(1); });
  std::fflush(stdout);
  ::close(channel);
  ::wait(nullptr);
  std::_Exit(0);
}

}  // namespace

int main(int argc, char** argv) {
  int ends[2];
  if (argc != 3 || ::socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
    std::fputs("usage: remote_caf CREDENTIALS MESSAGES\n", stderr);
    return 2;
  }
  const bool is_receiver = ::fork() == 0;
  ::close(ends[is_receiver ? 0 : 1]);
  if (is_receiver) receive(argv[1], ends[1]);
  send(argv[1], ends[0], std::stol(argv[2]));
}
