#pragma once

#include <cstddef>

namespace google::protobuf {
class MessageLite;
}

namespace throng::detail {

/// Writes maps in key order, so that equal messages give equal bytes. `size` must come from a call
/// of `ByteSizeLong` since the last change.
void write_protobuf(const google::protobuf::MessageLite& value, std::byte* at, std::size_t size);

void read_protobuf(google::protobuf::MessageLite& value, const std::byte* at, std::size_t size);

}  // namespace throng::detail
