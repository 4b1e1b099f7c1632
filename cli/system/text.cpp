#include "throng/cli/system/text.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <google/protobuf/stubs/strutil.h>

namespace throng::cli {

std::string in_columns(std::span<const labelled_line> lines, std::string_view indent) {
  std::size_t width = 0;
  for (const auto& line : lines) width = std::max(width, line.label.size());
  std::string page;
  for (const auto& [label, text] : lines) {
    page += text.empty() ? fmt::format("{}{}\n", indent, label)
                         : fmt::format("{}{:{}}  {}\n", indent, label, width, text);
  }
  return page;
}

std::string joined(std::span<const std::string> items, std::string_view separator) {
  std::string text;
  for (const std::string& item : items) {
    if (&item != items.data()) text += separator;
    text += item;
  }
  return text;
}

std::string with_underscores(std::string_view name) {
  std::string spelt(name);
  std::ranges::replace(spelt, '-', '_');
  return spelt;
}

std::string with_dashes(std::string_view name) {
  std::string spelt(name);
  std::ranges::replace(spelt, '_', '-');
  return spelt;
}

std::string shell_word(std::string_view text) {
  // A leading word with `=` would be an assignment, but no flag is.
  const std::string_view harmless = text.starts_with("--") ? "+,-./:@_=" : "+,-./:@_";
  const auto is_plain = [harmless](unsigned char c) {
    return std::isalnum(c) != 0 || harmless.find(static_cast<char>(c)) != harmless.npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);

  // Within single quotes a shell reads nothing but the closing one.
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? R"('\'')" : std::string{c};
  return word + "'";
}

std::string printable_shell_word(std::string_view text) {
  std::string word;
  for (const char c : shell_word(text)) {
    const auto code = static_cast<unsigned char>(c);
    word += std::iscntrl(code) != 0 ? fmt::format(R"('$'\{:03o}'')", code) : std::string{c};
  }
  return word;
}

std::string as_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
  return line;
}

std::string in_base64(const std::string& bytes) {
  std::string text;
  google::protobuf::Base64Escape(bytes, &text);
  return text;
}

std::string grouped(std::uint64_t count) { return fmt::to_string(fmt::group_digits(count)); }

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string counts_text(std::span<const std::pair<std::string, std::int64_t>> counts) {
  std::string text;
  for (const auto& [name, count] : counts) {
    if (count != 0) text += (text.empty() ? "" : ", ") + name + ": " + std::to_string(count);
  }
  return text;
}

}  // namespace throng::cli
