#pragma once

#include "throng/cli/request/named_model.hpp"
#include "throng/cli/request/request.hpp"
#include "throng/spaces/links/join.hpp"

namespace throng::cli {

/// What every space of a job must agree on: the model, the binary, the flags that bear on the
/// result, the parameters, and the contents of the files that these name.
decltype(job::terms) terms_of(const named_model& model, const request& asked);

}  // namespace throng::cli
