#include "throng/spaces/links/packets.hpp"

#include <cstring>

#include <arpa/inet.h>

#include "throng/spaces/links/sockets.hpp"

namespace throng::detail::links {
namespace {

constexpr std::size_t prefix_bytes = sizeof(std::uint32_t);

[[noreturn]] void refuse(std::string_view start) {
  // The first bytes of a TLS alert, and of a handshake.
  const bool tls = start.starts_with("\x15\x03") || start.starts_with("\x16\x03");
  throw stranger_error(tls ? "it uses TLS, not plain TCP" : "it does not speak Throng's protocol");
}

}  // namespace

std::string encode(const Packet& packet) {
  std::string bytes(prefix_bytes, '\0');
  packet.AppendToString(&bytes);
  const std::uint32_t prefix = htonl(static_cast<std::uint32_t>(bytes.size() - prefix_bytes));
  std::memcpy(bytes.data(), &prefix, prefix_bytes);
  return bytes;
}

std::optional<Packet> packet_reader::read(std::string_view& bytes) {
  if (!fill_to(prefix_bytes, bytes)) return std::nullopt;
  std::uint32_t prefix = 0;
  std::memcpy(&prefix, held_.data(), prefix_bytes);
  const std::size_t size = ntohl(prefix);
  if (size > max_packet_bytes) refuse(held_);
  if (!fill_to(prefix_bytes + size, bytes)) return std::nullopt;

  Packet packet;
  if (!packet.ParseFromArray(held_.data() + prefix_bytes, static_cast<int>(size)) ||
      packet.kind_case() == Packet::KIND_NOT_SET) {
    refuse(held_);
  }
  held_.clear();
  return packet;
}

bool packet_reader::fill_to(std::size_t size, std::string_view& bytes) {
  if (held_.size() < size) {
    const std::string_view taken = bytes.substr(0, size - held_.size());
    held_ += taken;
    bytes.remove_prefix(taken.size());
  }
  return held_.size() >= size;
}

}  // namespace throng::detail::links
