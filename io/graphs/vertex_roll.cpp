#include "throng/io/graphs/vertex_roll.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <fmt/core.h>

#include "throng/io/graphs/natural_order.hpp"
#include "throng/io/text/text_scan.hpp"
#include "throng/support/errors.hpp"
#include "throng/support/memory.hpp"

namespace throng::detail {
namespace {

template <class Entry>
std::vector<Entry> room_in_huge_pages(std::size_t count) {
  std::vector<Entry> table;
  reserve_in_huge_pages(table, count);
  return table;
}

/// Empty for the plain digits of an id.
std::string_view unusual_spelling(const vertex_key& key) {
  const std::string_view text = key.spelling;
  return key.is_name() ||
                 (text.size() > 1 && (text[0] == '0' || !std::ranges::all_of(text, is_digit)))
             ? text
             : "";
}

}  // namespace

bool vertex_roll::has_name_that_starts(std::string_view start) const {
  return std::ranges::any_of(spellings_, [&](const auto& name) { return name.starts_with(start); });
}

void vertex_roll::compare_spelling(const vertex_key& id, std::uint32_t number) {
  const std::string_view first =
      number < spellings_.size() ? std::string_view{spellings_[number]} : "";
  const std::string_view now = unusual_spelling(id);
  if (first == now || rivals_) return;
  const std::string digits = std::to_string(id.word);
  rivals_ = {std::string(first.empty() ? digits : first), std::string(now.empty() ? digits : now)};
}

void vertex_roll::check_spellings(const text_position& file) const {
  if (!has_names_ || !rivals_) return;
  file.fail(
      fmt::format("among names, {} and {} may be one vertex or two; spell them alike, or put a "
                  "letter before one",
                  detail::quoted(rivals_->front()), detail::quoted(rivals_->back())));
}

std::uint32_t vertex_roll::add(const vertex_key& key) {
  if (size() == max_size) {
    throw input_error(fmt::format("the graph has more than {} vertices", max_size));
  }
  // The array may take about as much memory as the table would.
  const std::size_t direct_bound = 4 * size() + (std::size_t{1} << 20);
  if (!key.is_name() && !is_direct(key) && key.word < direct_bound) {
    widen_direct(std::bit_ceil(key.word + 1));
  }
  if (2 * used_slots_ >= slots_.size()) rehash(2 * slots_.size());

  const auto number = static_cast<std::uint32_t>(size());
  store(key, number);
  ids_.push_back(key.word);
  has_names_ = has_names_ || key.is_name();
  if (const std::string_view text = unusual_spelling(key); !text.empty()) {
    spellings_.resize(number);
    spellings_.emplace_back(text);
  }
  return number;
}

void vertex_roll::store(const vertex_key& key, std::uint32_t number) {
  if (is_direct(key)) {
    direct_[key.word] = number;
  } else {
    slots_[find_slot(key)] = {key.word, key.check, number};
    ++used_slots_;
  }
}

void vertex_roll::widen_direct(std::size_t id_count) {
  const auto old = std::exchange(direct_, room_in_huge_pages<std::uint32_t>(id_count));
  direct_.assign(old.begin(), old.end());
  direct_.resize(id_count, absent);
  rehash(slots_.size());
}

void vertex_roll::rehash(std::size_t slot_count) {
  const auto old = std::exchange(slots_, room_in_huge_pages<slot>(slot_count));
  slots_.resize(slot_count);
  used_slots_ = 0;
  for (const auto [word, check, number] : old) {
    if (number != absent) store({word, check}, number);
  }
}

graph_outline vertex_roll::finish() && {
  if (!has_names_) return {.ids = std::move(ids_)};
  slots_ = std::vector<slot>();
  spellings_.resize(size());
  for (std::size_t number = 0; number < size(); ++number) {
    if (spellings_[number].empty()) spellings_[number] = std::to_string(ids_[number]);
  }
  return {.ids = natural_ranks(spellings_), .names = std::move(spellings_)};
}

}  // namespace throng::detail
