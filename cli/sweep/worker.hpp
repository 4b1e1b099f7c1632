#pragma once

#include <string>

#include <sweep.pb.h>

#include "throng/cli/request/named_model.hpp"

namespace throng::cli::sweep {

Survey survey_here();

/// The whole life of a process that a sweep has launched: it does runs until it is dismissed.
[[noreturn]] void be_a_worker(const std::string& program, const named_model& model);

}  // namespace throng::cli::sweep
