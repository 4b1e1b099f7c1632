#include "throng/spaces/links/sockets.hpp"

#include <cerrno>
#include <cstring>

#include <caf/io/network/default_multiplexer.hpp>
#include <caf/io/network/interfaces.hpp>
#include <caf/openssl/session.hpp>
#include <caf/policy/tcp.hpp>
#include <fmt/format.h>
#include <openssl/err.h>

#include "throng/support/errors.hpp"

namespace throng::detail::links {
namespace {

namespace net = caf::io::network;
using caf::policy::tcp;
using net::rw_state;

constexpr const char* closed = "the connection was closed";

/// CAF's own errors leave out the system's reason.
std::string why_not(const endpoint& where) {
  const int reason = errno;
  const bool known = where.host.empty() || net::interfaces::native_address(where.host);
  return known ? std::strerror(reason) : "No such host";
}

endpoint endpoint_of(const caf::expected<std::string>& host,
                     const caf::expected<std::uint16_t>& port) {
  return host && port ? endpoint{*host, *port} : endpoint{"unknown"};
}

class tcp_channel final : public channel {
public:
  explicit tcp_channel(int socket) : socket_(socket) {}

  bool shake_hands() override { return true; }
  std::size_t read(std::span<char> room) override { return transfer(tcp::read_some, room); }
  std::size_t write(std::string_view bytes) override { return transfer(tcp::write_some, bytes); }

private:
  std::size_t transfer(auto move, auto bytes) {
    std::size_t count = 0;
    if (move(count, socket_, bytes.data(), bytes.size()) == rw_state::failure) {
      throw link_error(closed);
    }
    return count;
  }

  int socket_;
};

class tls_channel final : public channel {
public:
  tls_channel(int socket, side role, caf::actor_system& system)
      : socket_(socket), role_(role), system_(system) {}

  bool shake_hands() override {
    if (!session_) start();
    // Reading nothing drives the handshake, and is `indeterminate` once that is over.
    std::size_t count = 0;
    const rw_state state = session_->read_some(count, socket_, nullptr, 0);
    if (state == rw_state::failure) fail();
    return state == rw_state::indeterminate;
  }
  std::size_t read(std::span<char> room) override { return transfer(&session::read_some, room); }
  std::size_t write(std::string_view bytes) override {
    return transfer(&session::write_some, bytes);
  }

private:
  using session = caf::openssl::session;

  void start() {
    try {
      session_ = caf::openssl::make_session(system_, socket_, role_ == side::called);
    } catch (const std::runtime_error& error) {
      ERR_clear_error();
      throw link_error(fmt::format("TLS cannot start: {}", error.what()));
    }
    if (!session_) fail();
  }

  std::size_t transfer(auto move, auto bytes) {
    std::size_t count = 0;
    if (std::invoke(move, *session_, count, socket_, bytes.data(), bytes.size()) ==
        rw_state::failure) {
      fail();
    }
    return count;
  }

  [[noreturn]] void fail() const {
    const unsigned long error = ERR_peek_last_error();
    // CAF leaves errors in the thread's queue, where one stranger's would fail every other link.
    ERR_clear_error();
    const int reason = ERR_GET_REASON(error);
    if (ERR_GET_LIB(error) != ERR_LIB_SSL || reason == SSL_R_UNEXPECTED_EOF_WHILE_READING) {
      throw link_error(closed);
    }
    if (reason == SSL_R_WRONG_VERSION_NUMBER || reason == SSL_R_HTTP_REQUEST) {
      // OpenSSL would hang up without a word. This alert tells a plain caller what it has met.
      constexpr std::string_view alert{"\x15\x03\x03\x00\x02\x02\x46", 7};
      tcp_channel{socket_}.write(alert);
      throw stranger_error("it does not use TLS");
    }
    if (reason == SSL_R_CERTIFICATE_VERIFY_FAILED || reason == SSL_R_TLSV1_ALERT_UNKNOWN_CA) {
      throw stranger_error("it has the credentials of another job");
    }
    const char* text = ERR_reason_error_string(error);
    throw stranger_error(fmt::format("TLS failed: {}", text ? text : "no reason"));
  }

  int socket_;
  side role_;
  caf::actor_system& system_;
  caf::openssl::session_ptr session_;
};

}  // namespace

std::string endpoint::text() const {
  if (host.find(':') != std::string::npos) return fmt::format("[{}]:{}", host, port);
  return fmt::format("{}:{}", host.empty() ? "*" : host, port);
}

endpoint local_end(const descriptor& socket) {
  return endpoint_of(net::local_addr_of_fd(socket.number()),
                     net::local_port_of_fd(socket.number()));
}

endpoint remote_end(const descriptor& socket) {
  return endpoint_of(net::remote_addr_of_fd(socket.number()),
                     net::remote_port_of_fd(socket.number()));
}

descriptor listen_on(const endpoint& where) {
  constexpr bool reuse_address = true;  // Or the last job's port would be barred for a minute.
  const char* host = where.host.empty() ? nullptr : where.host.c_str();
  const auto socket = net::new_tcp_acceptor_impl(where.port, host, reuse_address);
  if (socket) return descriptor{*socket};
  const std::string reason = why_not(where);
  throw input_error(fmt::format("cannot listen on {}: {}", where.text(), reason));
}

descriptor accept_on(const watch& listener) {
  int socket = net::invalid_native_socket;
  tcp::try_accept(socket, listener.number());
  return descriptor{socket};
}

descriptor connect_to(const endpoint& where) {
  const auto connected = net::new_tcp_connection(where.host, where.port);
  if (!connected) throw link_error(why_not(where));
  descriptor socket{*connected};
  // Calling a local port on which nobody listens yet, TCP may pick that very port to call from.
  if (local_end(socket) == remote_end(socket)) throw link_error(std::strerror(ECONNREFUSED));
  return socket;
}

std::unique_ptr<channel> channel::over(int socket, side role, event_loop& loop) {
  if (loop.uses_tls()) return std::make_unique<tls_channel>(socket, role, loop.system());
  return std::make_unique<tcp_channel>(socket);
}

}  // namespace throng::detail::links
