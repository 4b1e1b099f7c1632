#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>

#include "throng/spaces/links/event_loop.hpp"

namespace throng::detail::links {

/// A connection cannot be made or used any further.
class link_error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// The reason is that the other end has other credentials, or speaks something else.
class stranger_error : public link_error {
public:
  using link_error::link_error;
};

struct endpoint {
  std::string host;
  std::uint16_t port = 0;

  bool operator==(const endpoint&) const = default;
  /// `host:port`.
  std::string text() const;
};

endpoint local_end(const descriptor& socket);
endpoint remote_end(const descriptor& socket);

/// Throws `input_error`.
descriptor listen_on(const endpoint& where);
/// The descriptor is empty if nobody calls, or this process can open no more.
descriptor accept_on(const watch& listener);
/// May block for minutes. Throws `link_error`.
descriptor connect_to(const endpoint& where);

enum class side : std::uint8_t { calling, called };

/// Moves bytes over a socket that does not block. Each function throws `link_error`.
class channel {
public:
  /// TLS or plain TCP, as the loop has it.
  static std::unique_ptr<channel> over(int socket, side role, event_loop& loop);
  virtual ~channel() = default;

  /// Call it whenever the socket is readable, until it returns true.
  virtual bool shake_hands() = 0;
  /// Returns how many bytes it read, which may be none.
  virtual std::size_t read(std::span<char> room) = 0;
  /// Returns how many bytes it wrote. After none, offer the very same bytes again.
  virtual std::size_t write(std::string_view bytes) = 0;
};

}  // namespace throng::detail::links
