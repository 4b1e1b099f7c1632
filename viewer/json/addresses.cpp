#include "throng/viewer/json/addresses.hpp"

#include <ranges>
#include <vector>

#include "throng/engine/arguments.hpp"
#include "throng/support/parse_number.hpp"

namespace throng::view {
namespace {

/// Takes a word that names blocks of services from the front of `text`, and returns what the number
/// after it counts among.
detail::block_range take_block_word(std::string_view& text) {
  using namespace detail;
  const auto skip = [&](std::string_view word) {
    const bool is_there = text.starts_with(word);
    if (is_there) text.remove_prefix(word.size());
    return is_there;
  };
  if (skip("space")) return {first_space_block, block_id_limit};
  if (skip("keeper")) return {first_service_block, first_space_block};
  return {};
}

}  // namespace

std::optional<address> address_in(std::string_view text) {
  using namespace detail;
  if (text == "nobody") return address{};
  if (const auto bits = parse_number<std::uint64_t>(text)) return address{*bits};
  const block_range blocks = take_block_word(text);
  std::vector<std::uint64_t> numbers;
  for (const auto part : std::views::split(text, '.')) {
    const auto number = parse_number<std::uint64_t>({part.begin(), part.end()});
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  if (numbers.size() == 2) numbers.push_back(0);
  if (numbers.size() != 3 || numbers[0] >= blocks.end - blocks.first || numbers[1] >= seat_limit ||
      numbers[2] >= seat_limit) {
    return std::nullopt;
  }
  const std::uint64_t seat = numbers[1] + (numbers[2] << slot_bits);
  if (seat >= seat_limit) return std::nullopt;
  return address_of(blocks.first + numbers[0], static_cast<seat_id>(seat));
}

std::optional<address> graph_blocks::address_of(vertex_ref vertex) const {
  if (count != 0 && !vertex) return address{};
  if (detail::shard_of(vertex) >= count) return std::nullopt;
  return detail::address_of(first + detail::shard_of(vertex), detail::slot_of(vertex));
}

std::optional<vertex_ref> graph_blocks::vertex_at(address actor) const {
  if (count != 0 && !actor) return vertex_ref{};
  const detail::block_id shard = detail::block_of(actor) - first;
  if (shard >= count || detail::seat_of(actor) >= detail::slot_limit) return std::nullopt;
  return detail::ref_to(static_cast<detail::shard_number>(shard), detail::seat_of(actor));
}

}  // namespace throng::view
