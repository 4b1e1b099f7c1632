#include "throng/cli/launch/invitation.hpp"

#include <cerrno>

#include <unistd.h>

#include "throng/actors/decode.hpp"
#include "throng/actors/encode.hpp"
#include "throng/support/errors.hpp"

namespace throng::cli {
namespace {

using length = std::uint64_t;
constexpr length max_bytes = 16 << 20;

/// The one list of fields, for both directions. The arguments follow them.
void for_each_field(auto& card, const auto& visit) {
  visit(card.place.rank, card.place.size, card.place.on_machine, card.coordinator.host,
        card.coordinator.port, card.keys.authority, card.keys.certificate, card.keys.key,
        card.shows_progress, card.brings_folders);
}

[[noreturn]] void reject() { throw run_error("the invitation to the job is missing or damaged"); }

std::vector<std::byte> read_exactly(int descriptor, length count) {
  if (count > max_bytes) reject();
  std::vector<std::byte> bytes(count);
  for (std::span rest(bytes); !rest.empty();) {
    const ssize_t got = ::read(descriptor, rest.data(), rest.size());
    if (got < 0 && errno == EINTR) continue;
    if (got <= 0) reject();
    rest = rest.subspan(static_cast<std::size_t>(got));
  }
  return bytes;
}

}  // namespace

void invitation::fill_in(job& wanted) const {
  wanted.rank = place.rank;
  wanted.size = place.size;
  wanted.host = coordinator.host;
  wanted.port = coordinator.port;
  wanted.keys = keys;
}

std::string to_bytes(const invitation& card) {
  detail::byte_buffer out;
  const auto put = [&out](const auto&... fields) { (detail::encode(out, fields), ...); };
  out.extend(sizeof(length));
  for_each_field(card, put);
  for (const argument& given : card.arguments) put(given.name, given.value, given.origin);
  detail::store_bytes(out.data(), length{out.size() - sizeof(length)});
  return {reinterpret_cast<const char*>(out.data()), out.size()};
}

invitation read_invitation(int descriptor) {
  const auto size = detail::load_bytes<length>(read_exactly(descriptor, sizeof(length)).data());
  const std::vector<std::byte> bytes = read_exactly(descriptor, size);
  detail::byte_reader in{bytes.data(), bytes.size()};
  const detail::decode_each get{in};
  invitation card;
  for_each_field(card, get);
  while (in.left != 0) {
    argument& given = card.arguments.emplace_back();
    get(given.name, given.value, given.origin);
  }
  return card;
}

}  // namespace throng::cli
