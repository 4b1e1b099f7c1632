#pragma once

#include <cstddef>
#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "throng/support/file_ptr.hpp"

namespace throng::detail {

/// The bytes of a file or a pipe, unpacked if they are gzipped. Failures throw input_error.
class byte_stream {
public:
  explicit byte_stream(std::string path);
  /// Bytes that have been read already.
  byte_stream(std::string path, std::string bytes);
  ~byte_stream();

  const std::string& path() const { return path_; }
  /// The first few bytes, which `read` gives too.
  std::string_view head() const { return head_; }

  /// Returns how much of `room` it has filled: all of it, except at the end.
  std::size_t read(std::span<char> room);

private:
  struct inflater;

  std::size_t read_stored(std::span<char> room);
  std::size_t read_unpacked(std::span<char> room);

  std::string path_;
  file_ptr file_;
  std::unique_ptr<inflater> inflater_;
  std::string head_;
  std::string_view unread_head_;
};

}  // namespace throng::detail
