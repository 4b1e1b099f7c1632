#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <links.pb.h>

namespace throng::detail::links {

/// Bounds what a stranger can make this process hold. Frames lie outside packets.
constexpr std::size_t max_packet_bytes = 1 << 20;

/// The packet as it travels.
std::string encode(const Packet& packet);

/// Finds the packets in a stream that arrives in pieces.
class packet_reader {
public:
  /// Takes from the front of `bytes`, up to the end of one packet. Throws `stranger_error`.
  std::optional<Packet> read(std::string_view& bytes);

private:
  bool fill_to(std::size_t size, std::string_view& bytes);

  std::string held_;
};

}  // namespace throng::detail::links
