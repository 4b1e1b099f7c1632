#include "throng/cli/request/config_file.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <sstream>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "throng/cli/request/flags.hpp"
#include "throng/cli/system/text.hpp"
#include "throng/engine/arguments.hpp"
#include "throng/io/text/whole_file.hpp"
#include "throng/support/errors.hpp"
#include "throng/support/spelling.hpp"

namespace throng::cli {
namespace {

constexpr std::size_t max_config_bytes = std::size_t{1} << 20;
constexpr std::size_t max_config_keys = 1000;

/// toml++ nests a table for each dot in a key, and recurses over them without a limit.
void refuse_endless_keys(std::string_view text, const std::string& path) {
  constexpr std::size_t max_dots = 1000;
  for (std::size_t line = 1, dots = 0; const char each : text) {
    if (each == '\n') ++line;
    if (each == '\n' || each == ',') dots = 0;
    if (each != '.' || ++dots <= max_dots) continue;
    throw input_error(
        fmt::format("{}:{}: a key or a value has over {} dots", path, line, max_dots));
  }
}

/// The start of a line, as far as it is plain text: enough to show its key.
std::string excerpt(const std::string& text, std::size_t line_number) {
  constexpr std::size_t most_shown = 60;
  std::istringstream lines(text);
  std::string line;
  while (line_number > 0 && std::getline(lines, line)) --line_number;
  line.erase(std::ranges::find_if(line, [](char c) { return c < ' ' || c > '~'; }), line.end());
  return line.substr(0, most_shown);
}

/// For the slips that people make, given the line's excerpt.
std::string_view hint_for(const std::string& shown, std::string_view text) {
  if (text.find('\r') != text.npos && text.find('\n') == text.npos)
    return "; end the lines with LF or CRLF";
  const bool has_bare_value =
      shown.find('=') != shown.npos && shown.find_first_of("\"'[") == shown.npos;
  return has_bare_value ? "; a value that is no plain number or boolean needs straight quotes" : "";
}

toml::table parse(const std::string& path) {
  const std::string text = detail::read_text_file(path, max_config_bytes);
  refuse_endless_keys(text, path);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    const std::string shown = excerpt(text, line);
    throw input_error(fmt::format("{}:{}: {}{}not valid TOML: {}{}", path, line, shown,
                                  shown.empty() ? "" : ": ", error.description(),
                                  hint_for(shown, text)));
  }
}

/// As a shell would for a flag.
std::string with_home(const std::string& text) {
  const char* home = std::getenv("HOME");
  return home != nullptr && text.starts_with("~/") ? home + text.substr(1) : text;
}

std::string as_typed(const toml::node& value, const std::string& origin, char separator) {
  if (const auto* text = value.as_string()) return with_home(text->get());
  if (const auto* whole = value.as_integer()) return fmt::to_string(whole->get());
  if (const auto* real = value.as_floating_point()) return fmt::to_string(real->get());
  if (const auto* truth = value.as_boolean()) return fmt::to_string(truth->get());
  if (const auto* array = value.as_array()) {
    std::vector<std::string> items;
    for (const toml::node& item : *array) items.push_back(as_typed(item, origin, separator));
    return joined(items, std::string{separator});
  }
  throw input_error(fmt::format("{}: {}", origin,
                                value.is_table() ? "unexpected table; the only one is [parameters]"
                                                 : "put a date or a time in quotes"));
}

struct entry {
  std::string key;
  const toml::node* value;
};

/// A TOML table is sorted by key, but faults are best reported from the top of the file down.
std::multimap<std::size_t, entry> entries_by_line(const toml::table& file) {
  std::multimap<std::size_t, entry> entries;
  const auto add = [&entries](const toml::key& key, const toml::node& value) {
    entries.emplace(key.source().begin.line, entry{std::string(key.str()), &value});
  };
  for (const auto& [key, value] : file) {
    if (key == "parameters" && value.is_table()) {
      for (const auto& [name, parameter] : *value.as_table()) add(name, parameter);
    } else {
      add(key, value);
    }
  }
  return entries;
}

}  // namespace

std::vector<argument> read_config_file(const std::string& path) {
  const toml::table file = parse(path);
  std::vector<argument> keys;
  for (const auto& [line, written] : entries_by_line(file)) {
    const std::string& name = written.key;
    const std::string origin = fmt::format("{}:{}: {}", path, line, written.key);
    if (keys.size() == max_config_keys) {
      throw input_error(fmt::format("{}: a file has {} keys at most", origin, max_config_keys));
    }
    const auto is_same = [&](const argument& key) { return detail::same_name(key.name, name); };
    if (const auto first = std::ranges::find_if(keys, is_same); first != keys.end()) {
      throw input_error(fmt::format("{}: already set at {}", origin, first->origin));
    }
    const char separator = find_flag(name) != nullptr ? ',' : detail::list_separator;
    keys.push_back({name, as_typed(*written.value, origin, separator), origin});
  }
  return keys;
}

}  // namespace throng::cli
