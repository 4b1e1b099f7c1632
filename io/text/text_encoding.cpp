#include "throng/io/text/text_encoding.hpp"

#include <cstdint>
#include <optional>
#include <utility>

#include <iconv.h>

namespace throng::detail {
namespace {

std::optional<std::string> decoded(std::string& bytes, const char* encoding, std::size_t growth) {
  std::string text(bytes.size() * growth, '\0');
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return unread == 0 ? std::optional(std::move(text)) : std::nullopt;
}

}  // namespace

std::string as_utf8(std::string bytes, const text_position& file) {
  const bool is_wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  auto text = is_wide ? decoded(bytes, "UTF-16", 2) : decoded(bytes, "UTF-8", 1);
  if (!text && !is_wide) text = decoded(bytes, "WINDOWS-1252", 3);
  if (!text) file.fail("the file is not text in UTF-8, UTF-16 or Windows-1252");
  return *std::move(text);
}

}  // namespace throng::detail
