#pragma once

#include "throng/schedulers/stage.hpp"

// A checksum tells only that a checkpoint is as it was written. These check what the runtime
// follows blindly, since it is true of all that it saves itself. Both throw `damaged_bytes`.
namespace throng::detail {

/// For a block that has just been loaded.
void audit(const block& state);

/// Once all are on the stage: that no tile is missing, and that no block number can be given out
/// twice.
void audit_numbers(stage& blocks, const id_lease& directors);

}  // namespace throng::detail
