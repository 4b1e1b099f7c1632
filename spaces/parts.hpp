#pragma once

#include <cstdint>

#include <wire.pb.h>

#include "throng/schedulers/stage.hpp"
#include "throng/support/function_ref.hpp"

// What a space holds goes to another, or into a checkpoint, in parts of bounded size.
namespace throng::detail {

/// Says what an image is.
struct part_label {
  enum kind_type : std::uint8_t {
    block,
    /// More of the mail of a block, whose own part has come earlier.
    mail,
    /// Entrants from a queue of `admit`. It has no identity.
    queue,
  };

  kind_type kind = block;
  block_identity identity = {};
  tick last_turn = 0;
};

using part_taker = function_ref<void(const part_label&, const block_image&)>;

/// The block must be held.
void save_parts(block& state, const stower& overflow, part_taker take);
/// Adds a block to the stage, or mail to its block. Undelayed mail is due at `soonest`.
/// Any `check` sees a block before it is added.
resident& adopt_part(stage& blocks, const part_label& label, const block_image& image, tick soonest,
                     void (*check)(const block&) = nullptr);

wire::Frame frame_of(const part_label& label, const block_image& image);
void unpack_part(const wire::Frame& frame, const atlas& map, part_taker take);

}  // namespace throng::detail
