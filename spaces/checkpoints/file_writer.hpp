#pragma once

#include <atomic>
#include <filesystem>

#include <checkpoint.pb.h>

#include "throng/support/disk.hpp"

namespace throng::detail {

/// A checkpoint file in the making, which gets its name only once it is whole and on the disk.
/// Failures throw `std::system_error`, and leave nothing behind.
class checkpoint_writer {
public:
  explicit checkpoint_writer(std::filesystem::path path);
  ~checkpoint_writer();

  /// Any thread may call this.
  void add(const saved::Part& head, std::span<const std::byte> image);
  /// Fills in the manifest's version and count of parts.
  void commit(saved::Manifest& manifest);

private:
  /// Returns where the record starts.
  std::uint64_t append(const std::string& message, std::span<const std::byte> bulk);
  std::uint64_t write_at(std::uint64_t at, std::span<const std::byte> bytes) const;
  void start_flushing(std::uint64_t first, std::uint64_t end) const;

  std::filesystem::path path_;
  std::filesystem::path draft_;
  descriptor file_;
  std::atomic<std::uint64_t> size_;
  std::atomic<std::uint64_t> part_count_ = 0;
};

}  // namespace throng::detail
