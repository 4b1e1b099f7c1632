#pragma once

#include "throng/actors/encode.hpp"
#include "throng/actors/plugger.hpp"

// Mail that the runtime of one block sends to that of another.

namespace throng::detail {

struct watch_change {
  bool watches = false;
  THRONG_STATE(watch_change, watches)
};

/// A founder will put no more newborns in its brood.
struct brood_released {
  slot_id used = 0;
  THRONG_STATE(brood_released, used)
};

template <class Content>
void post_control(outbox& mail, seat_id from, address to, const Content& content) {
  const record_form form{&state_type_of<Content>, sizeof(envelope) + encoded_size(content), 0,
                         mail_class::control};
  encode_at(mail.claim(block_of(to), {seat_of(to), from, 0}, form) + sizeof(envelope), content);
}

}  // namespace throng::detail
