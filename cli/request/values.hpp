#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "throng/engine/arguments.hpp"
#include "throng/schedulers/settings.hpp"

// Strict readers of a flag's value. Each takes the whole text, or throws an `input_error` that says
// where the value was written and what was expected.
namespace throng::cli {

using detail::reject;

/// Decimal digits only.
std::uint64_t to_count(const argument& given, std::uint64_t least = 0,
                       std::uint64_t most = std::numeric_limits<std::uint64_t>::max());
double to_real(const argument& given, double least, double most);
/// An amount above 0, such as `4096`, `256M` or `1.5GiB`. Each unit is 1,024 of the one before.
std::uint64_t to_bytes(const argument& given);
/// `true` or `false`.
bool to_switch(const argument& given);
/// Any text but the empty one.
std::string to_name(const argument& given);
/// The position of the value among `choices`.
std::size_t to_choice(const argument& given, std::span<const std::string_view> choices);
/// Words between commas or blanks.
std::vector<std::string> to_list(const argument& given);
/// A comma list of activities, `all` or `none`; the result is sorted and has no repeats.
std::vector<activity> to_activities(const argument& given);

}  // namespace throng::cli
