#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

// A checkpoint is one file:
//
//   magic | a record for each part | the manifest's record | where that starts
//
// and a record is:
//
//   record_header | a Protobuf message | bulk bytes

namespace throng::detail {

inline constexpr std::uint32_t checkpoint_format_version = 1;
inline constexpr std::string_view checkpoint_magic = "THRONGCP";

struct record_header {
  std::uint64_t message_size = 0;
  std::uint64_t bulk_size = 0;
  std::uint64_t checksum = 0;

  static record_header of(std::string_view message, std::span<const std::byte> bulk);

  std::uint64_t record_size() const { return sizeof(record_header) + message_size + bulk_size; }
  bool operator==(const record_header&) const = default;
};

}  // namespace throng::detail
