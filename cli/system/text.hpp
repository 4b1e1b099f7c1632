#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace throng::cli {

struct labelled_line {
  std::string label;
  std::string text;
};

/// The lines with their texts set flush, just beyond the longest label.
std::string in_columns(std::span<const labelled_line> lines, std::string_view indent = "  ");

/// In place of `fmt::join`, of which GCC 12 gives a false overflow warning at -O3.
std::string joined(std::span<const std::string> items, std::string_view separator);

/// `max-active` as `max_active`, the spelling of JSON and of many configuration files.
std::string with_underscores(std::string_view name);

/// `max_active` as `max-active`, the spelling of flags.
std::string with_dashes(std::string_view name);

/// Quoted if need be, so that any POSIX shell reads it as this one word.
std::string shell_word(std::string_view text);
/// The same for a message, with each control character as `$'\ooo'`.
std::string printable_shell_word(std::string_view text);

/// With a space for each control character.
std::string as_one_line(std::string_view text);

std::string in_base64(const std::string& bytes);

/// `12,345`.
std::string grouped(std::uint64_t count);
/// `1 step`, `1,000 steps`.
std::string counted(std::uint64_t count, std::string_view noun);

/// `name: count` for those that are not 0.
std::string counts_text(std::span<const std::pair<std::string, std::int64_t>> counts);

}  // namespace throng::cli
