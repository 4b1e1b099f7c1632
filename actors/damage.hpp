#pragma once

#include "throng/actors/bytes.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail {

/// Bytes that should hold saved state do not.
class damaged_bytes : public run_error {
public:
  damaged_bytes() : run_error("saved state is damaged or of another type") {}
};

/// For what is true of all that the runtime saves, but need not be of a file.
inline void require_intact(bool holds) {
  if (!holds) throw_damaged_bytes();
}

}  // namespace throng::detail
