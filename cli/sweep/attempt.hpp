#pragma once

#include <stop_token>

#include <sweep.pb.h>

#include "throng/cli/launch/role.hpp"
#include "throng/cli/request/named_model.hpp"

namespace throng::cli::sweep {

/// Throws `input_error` for a bad flag.
request request_for(const named_model& model, const Order& order, const Batch& batch);

/// Does one run in this process. After a request to `halt` it leaves a checkpoint.
Outcome attempt(const named_model& model, const Order& order, const Batch& batch, role& part,
                const std::stop_token& halt);

}  // namespace throng::cli::sweep
