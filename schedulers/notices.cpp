#include "throng/schedulers/notices.hpp"

#include <stdexcept>

namespace throng::detail {

void append_as(parcel& mail, seat_id to, const header& as, unsigned flags, const state_type* type,
               std::span<const std::byte> content) {
  if (content.size() > max_record_size) throw std::length_error("a message is over 1 GiB");
  if (as.in_reply_to) flags |= reply_flag;
  byte_buffer record;
  envelope{to, 0, 0}.store(record.extend(sizeof(envelope)));
  if (as.in_reply_to) record.put(&as.in_reply_to, sizeof as.in_reply_to);
  record.put(content.data(), content.size());
  mail.append({type, as.id.source, as.id.serial, as.sender,
               static_cast<std::uint32_t>(record.size()), static_cast<std::uint16_t>(flags)},
              record.data());
}

}  // namespace throng::detail
