#include "throng/spaces/parts.hpp"

#include "throng/spaces/wire.hpp"

namespace throng::detail {

void save_parts(block& state, const stower& overflow, part_taker take) {
  part_label label{part_label::block, state.identity, state.clocks.last_turn()};
  state.save(overflow, [&](const block_image& image) {
    take(label, image);
    label.kind = part_label::mail;
  });
}

resident& adopt_part(stage& blocks, const part_label& label, const block_image& image, tick soonest,
                     void (*check)(const block&)) {
  const bool is_new = label.kind == part_label::block;
  const auto loaded = [&] {
    block state = block::load(label.identity, image, label.last_turn);
    if (check != nullptr) check(state);
    return state;
  };
  resident& owner = is_new ? blocks.add(loaded()) : *blocks.find(label.identity.id);
  // Mail is no part of what is parked, so adding it only reads the block.
  blocks.parking().hold(owner, access::read, [&] {
    if (image_reader in{image}; !is_new) owner.state.mail.load(in);
    blocks.schedule(owner, soonest);
  });
  return owner;
}

wire::Frame frame_of(const part_label& label, const block_image& image) {
  wire::Frame frame;
  wire::Part& packed = *frame.mutable_part();
  packed.set_kind(label.kind);
  *packed.mutable_content() = pack(label.identity, image);
  packed.mutable_content()->set_last_turn(label.last_turn);
  return frame;
}

void unpack_part(const wire::Frame& frame, const atlas& map, part_taker take) {
  const wire::Block& content = frame.part().content();
  take({static_cast<part_label::kind_type>(frame.part().kind()), unpack_identity(content, map),
        content.last_turn()},
       unpack_image(content));
}

}  // namespace throng::detail
