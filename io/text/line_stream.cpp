#include "throng/io/text/line_stream.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include <fmt/core.h>

#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

constexpr std::size_t chunk_bytes = std::size_t{1} << 17;

/// Turns each CR that ends a line by itself into an LF, except in the last two bytes, where it is
/// too soon to tell. CR CR LF is a CRLF that was written in text mode on Windows.
void replace_lone_returns(std::span<char> text) {
  if (std::memchr(text.data(), '\r', text.size()) == nullptr) return;
  for (std::size_t i = 0; i + 2 < text.size(); ++i) {
    // No branches, so that it is vectorized.
    const int precedes_feed =
        int{text[i + 1] == '\n'} | (int{text[i + 1] == '\r'} & int{text[i + 2] == '\n'});
    text[i] = (int{text[i] == '\r'} & ~precedes_feed) != 0 ? '\n' : text[i];
  }
}

}  // namespace

line_stream::line_stream(byte_stream& bytes) : bytes_(bytes) {
  require_text(bytes.head(), position());
  if (ahead().starts_with(byte_order_mark)) skip(byte_order_mark.size(), 0);
}

bool line_stream::next() {
  const std::string_view lines = ahead();
  if (lines.empty()) return false;
  line_ = lines.substr(0, lines.find('\n'));
  skip(line_.size() + 1, 1);
  while (line_.ends_with('\r')) line_.remove_suffix(1);
  return true;
}

std::string_view line_stream::preview() {
  if (lines_end_ - start_ < chunk_bytes / 2) refill();
  return ahead();
}

void line_stream::refill() {
  if (has_read_all_) return;
  if (start_ > 0) std::copy(buffer_.data() + start_, buffer_.data() + end_, buffer_.data());
  end_ -= start_;
  lines_end_ -= start_;
  start_ = 0;
  do {
    if (end_ - lines_end_ > max_line_bytes) {
      skip(0, 1);
      fail(fmt::format("the line is longer than {} MiB", max_line_bytes >> 20));
    }
    read_chunk();
  } while (lines_end_ == 0 && !has_read_all_);
}

void line_stream::read_chunk() {
  buffer_.resize(end_ + chunk_bytes + 2 + padding);
  const std::size_t unsettled = end_ - std::min<std::size_t>(end_, 2);
  const std::size_t count = bytes_.read({buffer_.data() + end_, chunk_bytes});
  end_ += count;
  has_read_all_ = count < chunk_bytes;

  buffer_[end_] = buffer_[end_ + 1] = ' ';
  replace_lone_returns({buffer_.data() + unsettled, end_ - unsettled + (has_read_all_ ? 2 : 0)});
  if (has_read_all_ && end_ > 0 && buffer_[end_ - 1] != '\n') buffer_[end_++] = '\n';

  const std::string_view fresh{buffer_.data() + unsettled, end_ - unsettled};
  if (const std::size_t null = fresh.find('\0'); null != fresh.npos) {
    const auto lines = std::count(buffer_.data(), buffer_.data() + unsettled + null, '\n');
    require_text(fresh, {bytes_.path(), number_ + static_cast<std::size_t>(lines) + 1});
  }
  if (const std::size_t last = fresh.rfind('\n'); last != fresh.npos) {
    lines_end_ = unsettled + last + 1;
  }
}

}  // namespace throng::detail
