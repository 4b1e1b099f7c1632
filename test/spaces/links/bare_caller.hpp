#pragma once

#include <string>

#include <fmt/format.h>
#include <sys/socket.h>

#include "test/spaces/links/loopback.hpp"
#include "throng/spaces/links/protocol_version.hpp"
#include "throng/spaces/links/sockets.hpp"

namespace throng::test::links {

/// A plain connection to the coordinator of a test's own job. Its packets are spelt out, which
/// pins the encoding that other versions rely on.
class bare_caller {
public:
  explicit bare_caller(const job& wanted)
      : socket_(detail::links::connect_to({wanted.host, wanted.port})) {
    const timeval limit{30, 0};
    ::setsockopt(number(), SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
  }

  int number() const { return socket_.number(); }
  void say(std::string_view bytes) const {
    ::send(number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }
  /// Whatever comes next; nothing if the other end hangs up.
  std::string hear() const {
    std::string bytes(4096, '\0');
    const ssize_t count = ::recv(number(), bytes.data(), bytes.size(), 0);
    return bytes.substr(0, count < 0 ? 0 : static_cast<std::size_t>(count));
  }
  /// False if the other end hangs up first.
  bool hears(std::string_view wanted) const {
    std::string heard;
    while (heard.find(wanted) == std::string::npos) {
      const std::string more = hear();
      if (more.empty()) return false;
      heard += more;
    }
    return true;
  }

  void say_packet(const std::string& body) const {
    say(std::string(3, '\0') + static_cast<char>(body.size()) + body);
  }
  void say_hello(unsigned version = detail::links::protocol_version) const {
    say_packet(fmt::format("\x0a\x02\x08{:c}", version));
  }
  /// All that the one member of a job of two has to say.
  void become_member() const {
    say_hello();
    say_packet({'\x3a', '\0'});
  }
  void announce_frame(std::uint64_t size) const {
    std::string body{'\x48'};
    for (; size >= 0x80; size >>= 7U) body += static_cast<char>(size | 0x80U);
    say_packet(body + static_cast<char>(size));
  }

private:
  detail::descriptor socket_;
};

}  // namespace throng::test::links
