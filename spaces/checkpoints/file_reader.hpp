#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

#include <checkpoint.pb.h>

#include "throng/actors/bytes.hpp"
#include "throng/support/disk.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail {

class damaged_checkpoint : public input_error {
public:
  using input_error::input_error;
};

/// A checkpoint file that is known to be whole.
class checkpoint_reader {
public:
  /// Reads all of it. Throws `damaged_checkpoint`, or `input_error` if it cannot be opened or is of
  /// a later format.
  explicit checkpoint_reader(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  const saved::Manifest& manifest() const { return manifest_; }

  /// Returns false after the last part.
  bool read_part(saved::Part& head, byte_buffer& image);

private:
  void read_manifest();
  void check_parts();
  /// Returns where it ends, which is `limit` at most.
  std::uint64_t read_record(std::uint64_t at, std::uint64_t limit,
                            google::protobuf::MessageLite& message, byte_buffer& bulk) const;
  std::uint64_t read_at(std::uint64_t at, void* into, std::size_t size) const;
  [[noreturn]] void fail(const std::string& cause) const;

  std::filesystem::path path_;
  descriptor file_;
  saved::Manifest manifest_;
  std::uint64_t next_part_;
  std::uint64_t parts_end_ = 0;
};

}  // namespace throng::detail
