#pragma once

#include <string>
#include <string_view>

#include <sweep.pb.h>

#include "throng/support/errors.hpp"

namespace throng::cli::sweep {

/// One line of plain text, for a pipe or the journal. It ends in a checksum.
std::string to_line(const google::protobuf::MessageLite& message);

/// False if the line is damaged.
bool read_line(std::string_view line, google::protobuf::MessageLite& message);

/// Throws `run_error` if the line is damaged.
template <class Message>
Message message_in(std::string_view line) {
  Message message;
  if (!read_line(line, message)) throw run_error("a message of the sweep was damaged on its way");
  return message;
}

}  // namespace throng::cli::sweep
