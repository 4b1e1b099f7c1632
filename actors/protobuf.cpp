#include "throng/actors/protobuf.hpp"

#include <limits>
#include <stdexcept>

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/message_lite.h>

namespace throng::detail {
namespace {

int checked_size(const google::protobuf::MessageLite& value, std::size_t size) {
  if (size > std::numeric_limits<int>::max()) {
    throw std::length_error(value.GetTypeName() + " is over Protobuf's limit of 2 GiB");
  }
  return static_cast<int>(size);
}

}  // namespace

void write_protobuf(const google::protobuf::MessageLite& value, std::byte* at, std::size_t size) {
  google::protobuf::io::ArrayOutputStream array{at, checked_size(value, size)};
  google::protobuf::io::CodedOutputStream out{&array};
  out.SetSerializationDeterministic(true);
  value.SerializeWithCachedSizes(&out);
}

void read_protobuf(google::protobuf::MessageLite& value, const std::byte* at, std::size_t size) {
  // Partial, because state need not have its required fields yet.
  if (!value.ParsePartialFromArray(at, checked_size(value, size))) {
    throw std::invalid_argument(value.GetTypeName() +
                                " cannot be read back: Protobuf refuses strings that are not "
                                "UTF-8 and nesting deeper than 100");
  }
}

}  // namespace throng::detail
