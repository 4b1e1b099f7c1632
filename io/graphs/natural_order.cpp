#include "throng/io/graphs/natural_order.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <string_view>

#include "throng/io/text/text_scan.hpp"
#include "throng/support/parse_number.hpp"

namespace throng::detail {
namespace {

void append_kind_and_value(std::string& key, std::string_view name) {
  if (name.starts_with('+')) name.remove_prefix(1);
  const double value = parse_number<double>(name).value_or(std::numeric_limits<double>::infinity());
  const bool is_number = std::isfinite(value);
  key += is_number ? '\0' : '\1';
  if (!is_number) return;
  const auto bits = std::bit_cast<std::uint64_t>(value);
  const std::uint64_t rising = std::signbit(value) ? ~bits : bits | std::uint64_t{1} << 63;
  for (int shift = 56; shift >= 0; shift -= 8) key += static_cast<char>(rising >> shift);
}

/// Appends a text whose bytes sort as the name should.
void append_sort_key(std::string& key, std::string_view name) {
  append_kind_and_value(key, name);
  for (const char* at = name.begin(); at != name.end();) {
    const char* const run = std::find_if(at, name.end(), is_digit);
    key.append(at, run);
    if (run == name.end()) break;
    at = std::find_if_not(run, name.end(), is_digit);
    const char* const digits = std::find_if(run, at, [](char c) { return c != '0'; });
    key += '0';
    key += static_cast<char>(std::min<std::ptrdiff_t>(at - digits, 255));
    key.append(digits, at);
  }
}

struct ranked_name {
  /// Eight bytes of the key, so that most comparisons fetch nothing.
  std::uint64_t digit;
  std::size_t index;
};

class name_sorter {
public:
  explicit name_sorter(std::span<const std::string> names) : names_(names) {
    for (const std::string& name : names) {
      append_sort_key(keys_, name);
      key_starts_.push_back(keys_.size());
    }
  }

  /// Sorts names whose keys agree in the first `depth` bytes.
  void sort(std::span<ranked_name> range, std::size_t depth) const {
    constexpr std::size_t max_depth = 256;
    if (range.size() < 8 || depth == max_depth) {
      std::ranges::sort(range, [this](const ranked_name& a, const ranked_name& b) {
        const int order = key(a.index).compare(key(b.index));
        return order != 0 ? order < 0 : names_[a.index] < names_[b.index];
      });
      return;
    }
    for (ranked_name& each : range) each.digit = digit(key(each.index), depth);
    std::ranges::sort(range, {}, &ranked_name::digit);
    for (auto first = range.begin(); first != range.end();) {
      const auto last = std::find_if(
          first, range.end(), [&](const ranked_name& each) { return each.digit != first->digit; });
      if (last - first > 1) sort({first, last}, depth + 8);
      first = last;
    }
  }

private:
  std::string_view key(std::size_t index) const {
    return {keys_.data() + key_starts_[index], keys_.data() + key_starts_[index + 1]};
  }

  static std::uint64_t digit(std::string_view key, std::size_t depth) {
    std::uint64_t bytes = 0;
    for (std::size_t i = depth; i < depth + 8; ++i) {
      bytes = bytes << 8 | (i < key.size() ? static_cast<unsigned char>(key[i]) : 0U);
    }
    return bytes;
  }

  std::span<const std::string> names_;
  std::string keys_;
  std::vector<std::size_t> key_starts_ = {0};
};

}  // namespace

std::vector<std::uint64_t> natural_ranks(std::span<const std::string> names) {
  std::vector<ranked_name> order(names.size());
  for (std::size_t index = 0; index < names.size(); ++index) order[index].index = index;
  name_sorter(names).sort(order, 0);
  std::vector<std::uint64_t> ranks(names.size());
  for (std::uint64_t rank = 0; const ranked_name& each : order) ranks[each.index] = rank++;
  return ranks;
}

}  // namespace throng::detail
