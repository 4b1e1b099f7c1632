#include "throng/cli/request/values.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "throng/cli/system/text.hpp"
#include "throng/engine/arguments.hpp"
#include "throng/support/ascii.hpp"
#include "throng/support/errors.hpp"
#include "throng/support/parse_number.hpp"
#include "throng/support/spelling.hpp"

namespace throng::cli {
namespace {

template <class Number>
Number to_number(const argument& given, std::string_view kind, Number least, Number most) {
  const std::optional<Number> number = detail::parse_number<Number>(given.value);
  if (number && *number >= least && *number <= most) return *number;
  reject(given, fmt::format("{} from {} to {}", kind, least, most));
}

}  // namespace

std::uint64_t to_count(const argument& given, std::uint64_t least, std::uint64_t most) {
  return to_number(given, "a whole number", least, most);
}

double to_real(const argument& given, double least, double most) {
  return to_number(given, "a number", least, most);
}

std::uint64_t to_bytes(const argument& given) {
  const char* const end = given.value.data() + given.value.size();
  double amount = 0;
  const char* stop = std::from_chars(given.value.data(), end, amount, std::chars_format::fixed).ptr;
  if (stop != end && *stop == ' ') ++stop;
  for (const std::string prefix : {"", "k", "m", "g", "t"}) {
    const auto is_spelt = [&](const char* ending) {
      return detail::is_word({stop, end}, prefix + ending);
    };
    if ((is_spelt("") || is_spelt("b") || is_spelt("ib")) && amount >= 1 && amount < 0x1p62) {
      return static_cast<std::uint64_t>(amount);
    }
    amount *= 1024;
  }
  reject(given, "an amount of memory, such as 256M or 4G");
}

bool to_switch(const argument& given) {
  const std::optional<bool> is_on = detail::parse_switch(given.value);
  if (!is_on || given.value.empty()) reject(given, "true or false");
  return *is_on;
}

std::string to_name(const argument& given) {
  if (given.value.empty()) reject(given, "a name");
  return given.value;
}

std::size_t to_choice(const argument& given, std::span<const std::string_view> choices) {
  const auto chosen = std::ranges::find(choices, given.value);
  if (chosen != choices.end()) return static_cast<std::size_t>(chosen - choices.begin());
  const std::vector<std::string> names(choices.begin(), choices.end());
  reject(given, "one of " + joined(names, ", "), detail::suggestion(given.value, names));
}

std::vector<std::string> to_list(const argument& given) {
  std::string spaced = given.value;
  std::ranges::replace(spaced, ',', ' ');
  std::istringstream words(spaced);
  return {std::istream_iterator<std::string>(words), {}};
}

std::vector<activity> to_activities(const argument& given) {
  std::vector<std::string_view> choices(activity_names.begin(), activity_names.end());
  choices.insert(choices.end(), {"all", "none"});

  std::set<activity> chosen;
  for (const std::string& item : to_list(given)) {
    const std::string_view word = choices[to_choice({given.name, item, given.origin}, choices)];
    for (std::size_t kind = 0; kind < activity_names.size(); ++kind) {
      if (word == activity_names[kind] || word == "all") chosen.insert(static_cast<activity>(kind));
    }
  }
  return {chosen.begin(), chosen.end()};
}

}  // namespace throng::cli
