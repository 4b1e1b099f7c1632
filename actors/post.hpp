#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>

#include "throng/actors/encode.hpp"
#include "throng/actors/envelope.hpp"
#include "throng/actors/plugger.hpp"

namespace throng {

/// As a receiver: each neighbor of the sender on its grid, once, and never the sender.
inline constexpr struct neighbors_tag {
} neighbors;

namespace detail {

/// As a receiver of `forward`: each actor that has a case for the content, here or in all spaces.
struct audience {
  bool everywhere;
};

template <class T>
concept receiver = std::same_as<T, address> || std::same_as<T, neighbors_tag>;

/// Writes one message into the outbox. Inlined into the handler, a plain send is a look at one lane
/// and a few stores.
template <unsigned Flags, receiver To, class Content, class... Delay>
[[gnu::always_inline]] inline message_id post(plugger& runtime, seat_id from, To to,
                                              message_id in_reply_to, const Content& content,
                                              Delay... delay) {
  static_assert(sizeof...(Delay) <= 1, "a message has one delay at most");
  record_form form{&state_type_of<Content>, content_offset(Flags) + encoded_size(content), Flags};
  tick due = 0;
  if constexpr (sizeof...(Delay) == 1) {
    due = runtime.deadline(delay...);
    if (due != runtime.next_tick) {
      form.kind = mail_class::delayed;
      form.size += sizeof due;
    }
  }

  const std::uint32_t order = runtime.mail.next_order();
  std::byte* record = nullptr;
  bool on_rim = false;
  if constexpr (std::same_as<To, address>) {
    record = runtime.mail.claim(block_of(to), {seat_of(to), from, order}, form);
  } else if (runtime.interior.contains(from)) [[likely]] {
    record = runtime.mail.claim(runtime.block, {from | envelope::multicast, from, order}, form);
  } else {
    on_rim = true;
    record = runtime.rim_record(form.size);
  }

  if constexpr ((Flags & reply_flag) != 0) store_bytes(record + sizeof(envelope), in_reply_to);
  encode_at(record + content_offset(Flags), content);
  if (form.kind == mail_class::delayed) store_bytes(record + form.size - sizeof due, due);
  if (on_rim) runtime.spread(from, order, form.type, form.flags, form.kind);
  return runtime.mail.id_of(order);
}

}  // namespace detail
}  // namespace throng
