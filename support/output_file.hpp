#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "throng/support/file_ptr.hpp"

namespace throng::detail {

/// A file being written. Every failure throws std::system_error with the path and the cause.
class output_file {
public:
  explicit output_file(std::string path);
  /// Goes on after the first `kept` bytes of a file, and drops the rest.
  output_file(std::string path, std::uint64_t kept);

  void write(std::string_view bytes);

  /// Lets other programs see what has been written.
  void flush();
  /// Returns once that is on the disk.
  void sync();
  /// Must end every successful write: a full disk may show only here.
  void close();

private:
  [[noreturn]] void fail() const;

  std::string path_;
  file_ptr file_;
};

/// The whole file at once.
void write_file(const std::string& path, std::string_view text);

}  // namespace throng::detail
