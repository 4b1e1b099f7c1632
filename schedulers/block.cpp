#include "throng/schedulers/block.hpp"

#include <algorithm>

namespace throng::detail {

tick block::next_turn(tick soonest) const {
  return std::min({mail.has_undelayed() ? soonest : never, mail.next_delayed(), clocks.next_due()});
}

block_image block::save() {
  block_image image;
  image.put(messages_sent, unstarted, births);
  actors.save(image);
  clocks.save(image);
  bonds.save(image);
  mail.save(image);
  return image;
}

block block::load(const block_identity& identity, const block_image& image, tick now) {
  image_reader in{image};
  block loaded{identity};
  in.get(loaded.messages_sent, loaded.unstarted, loaded.births);
  loaded.actors.load(in);
  loaded.clocks.load(in, now);
  loaded.messages_waiting = loaded.bonds.load(in);
  loaded.mail.load(in);
  return loaded;
}

}  // namespace throng::detail
