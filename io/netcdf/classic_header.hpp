#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace throng::detail {

/// A classic file keeps all that has the same index on its unlimited dimension in one record.
struct record_layout {
  std::uint64_t count = 0;
  std::uint64_t bytes_each = 0;
  /// Where each variable lies in the first record, by its id.
  std::map<int, std::uint64_t> offsets;
};

/// What the library does not tell. Unset for a file of another format. Throws `input_error` if the
/// file is shorter than its header says, since the library would read the rest as zeros.
std::optional<record_layout> read_classic_header(const std::string& path);

}  // namespace throng::detail
