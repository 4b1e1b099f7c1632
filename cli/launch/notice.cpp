#include "throng/cli/launch/notice.hpp"

#include <cstdio>
#include <sstream>

#include <fmt/format.h>

#include "throng/cli/system/text.hpp"

namespace throng::cli {
namespace {

constexpr std::string_view mark = "\036throng ";

notice parse(std::string_view line) {
  std::istringstream fields{std::string(line)};
  char kind = 0;
  notice news{};
  std::getline((fields >> kind >> news.number).ignore(), news.text);
  news.kind = static_cast<notice::kind_type>(kind);
  return news;
}

}  // namespace

void tell_launcher(const notice& news) {
  const std::string line = fmt::format("{}{} {} {}\n", mark, static_cast<char>(news.kind),
                                       news.number, as_one_line(news.text));
  // One call under the stream's lock, so that nothing that the model prints can split it.
  std::fputs(line.c_str(), stdout);
  std::fflush(stdout);
}

std::vector<passage> split_notices(std::string_view lines) {
  std::vector<passage> passages;
  for (;;) {
    const std::size_t start = lines.find(mark);
    const std::size_t end = lines.find('\n', start);
    if (end == lines.npos) break;
    passages.push_back(
        {lines.substr(0, start), parse(lines.substr(0, end).substr(start + mark.size()))});
    lines.remove_prefix(end + 1);
  }
  // A space that dies in mid-notice leaves a part of one, which is no output of the model.
  passages.push_back({lines.substr(0, lines.find(mark)), std::nullopt});
  return passages;
}

}  // namespace throng::cli
