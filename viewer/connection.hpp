#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

#include <httplib.h>

namespace throng::view {

/// One client's socket, in place of httplib's own stream. That takes a request of any size, for as
/// long as bytes trickle in, and would have a vanished client raise SIGPIPE.
class connection final : public httplib::Stream {
public:
  static constexpr std::size_t most_body_bytes = 1 << 20;

  explicit connection(int socket) : socket_(socket) {}

  /// Waits a few seconds for the next request, and begins its allowances.
  bool await_request();

  bool is_readable() const override;
  bool is_writable() const override;
  ssize_t read(char* into, std::size_t size) override;
  ssize_t write(const char* bytes, std::size_t size) override;
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  int socket() const override { return socket_; }

private:
  using clock = std::chrono::steady_clock;

  bool is_ready(short events, clock::time_point deadline) const;

  int socket_;
  clock::time_point read_by_;
  std::size_t bytes_left_ = 0;
  /// httplib reads a header a byte at a time.
  std::array<char, 4096> buffer_ = {};
  std::string_view unread_;
};

}  // namespace throng::view
