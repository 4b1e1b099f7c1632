#include "throng/cli/sweep/lines.hpp"

#include <fmt/format.h>
#include <google/protobuf/stubs/strutil.h>
#include <xxhash.h>

#include "throng/cli/system/text.hpp"

namespace throng::cli::sweep {
namespace {

std::string checksum_of(std::string_view text) {
  return fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()));
}

}  // namespace

std::string to_line(const google::protobuf::MessageLite& message) {
  const std::string text = in_base64(message.SerializeAsString());
  return text + ' ' + checksum_of(text);
}

bool read_line(std::string_view line, google::protobuf::MessageLite& message) {
  const std::size_t gap = line.find(' ');
  const std::string_view text = line.substr(0, gap);
  std::string bytes;
  return gap != line.npos && line.substr(gap + 1) == checksum_of(text) &&
         google::protobuf::Base64Unescape({text.data(), text.size()}, &bytes) &&
         message.ParseFromString(bytes);
}

}  // namespace throng::cli::sweep
