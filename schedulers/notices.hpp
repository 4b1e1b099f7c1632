#pragma once

#include <vector>

#include "throng/actors/encode.hpp"
#include "throng/actors/plugger.hpp"

// Mail that the runtime of one block sends to that of another.

namespace throng::detail {

struct watch_change {
  bool watches = false;
  THRONG_STATE(watch_change, watches)
};

/// Tells an asker who now owes the answer.
struct request_forwarded {
  message_id request;
  std::vector<address> to;
  THRONG_STATE(request_forwarded, request, to)
};

/// A founder will put no more newborns in its brood.
struct brood_released {
  slot_id used = 0;
  THRONG_STATE(brood_released, used)
};

/// Takes the place of a newborn that waits to be admitted.
struct seat_reserved {
  THRONG_STATE(seat_reserved)
};

template <class Content>
void post_control(outbox& mail, block_id to, envelope cover, const Content& content) {
  const record_form form{&state_type_of<Content>, sizeof(envelope) + encoded_size(content), 0,
                         mail_class::control};
  encode_at(mail.claim(to, cover, form) + sizeof(envelope), content);
}

inline void post_watch(outbox& mail, seat_id watcher, address target, bool watches) {
  post_control(mail, block_of(target), {seat_of(target), watcher, 0}, watch_change{watches});
}

/// A message that is none of this block's own, with a header that is given whole.
class foreign_record {
public:
  foreign_record(const header& as, unsigned flags, const state_type* type,
                 std::span<const std::byte> content);

  void append_to(parcel& mail, seat_id receiver) const {
    mail.append_for(receiver, run_, bytes_.data());
  }

private:
  run_header run_;
  byte_buffer bytes_;
};

/// Adds a notice in the name of an actor that cannot send it.
template <class Content>
void append_notice(parcel& mail, seat_id to, address sender, message_id in_reply_to, unsigned flags,
                   const Content& content) {
  byte_buffer bytes;
  encode(bytes, content);
  const header as{{}, sender, {}, 0, false, in_reply_to};
  foreign_record{as, flags | notice_flag, &state_type_of<Content>, bytes.view()}.append_to(mail,
                                                                                           to);
}

}  // namespace throng::detail
