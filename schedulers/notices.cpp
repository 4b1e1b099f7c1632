#include "throng/schedulers/notices.hpp"

#include <stdexcept>

namespace throng::detail {

foreign_record::foreign_record(const header& as, unsigned flags, const state_type* type,
                               std::span<const std::byte> content) {
  if (content.size() > max_record_size) throw std::length_error("a message is over 1 GiB");
  if (as.in_reply_to) flags |= reply_flag;
  bytes_.reserve(content_offset(flags) + content.size());
  envelope{0, 0, 0}.store(bytes_.extend(sizeof(envelope)));
  if (as.in_reply_to) bytes_.put(&as.in_reply_to, sizeof as.in_reply_to);
  bytes_.put(content.data(), content.size());
  run_ = {type,
          as.id.source,
          as.id.serial,
          as.sender,
          static_cast<std::uint32_t>(bytes_.size()),
          static_cast<std::uint16_t>(flags)};
}

}  // namespace throng::detail
