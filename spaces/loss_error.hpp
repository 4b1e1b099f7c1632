#pragma once

#include "throng/support/errors.hpp"

namespace throng {

/// The run broke down because another space is gone. That one may know why.
class loss_error : public run_error {
public:
  using run_error::run_error;
};

}  // namespace throng
