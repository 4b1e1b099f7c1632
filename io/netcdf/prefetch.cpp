#include "throng/io/netcdf/prefetch.hpp"

#include <fcntl.h>

#include "throng/io/text/whole_file.hpp"
#include "throng/support/descriptor.hpp"

namespace throng::detail {

void prefetch_scattered(const std::string& path, const record_layout& records, int variable) {
  // The system's own reading ahead covers smaller records.
  constexpr std::uint64_t least_record_bytes = 8192;
  if (records.bytes_each < least_record_bytes || !records.offsets.contains(variable)) return;
  const descriptor file{::open(path.c_str(), O_RDONLY | O_CLOEXEC)};
  if (!file) throw_unreadable(path);
  const std::uint64_t first = records.offsets.at(variable);
  for (std::uint64_t nth = 0; nth != records.count; ++nth) {
    const auto offset = static_cast<off_t>(first + nth * records.bytes_each);
    ::posix_fadvise(file.number(), offset, 1, POSIX_FADV_WILLNEED);
  }
}

}  // namespace throng::detail
