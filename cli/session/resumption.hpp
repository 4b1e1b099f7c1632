#pragma once

#include <string_view>

#include "throng/cli/output/report.hpp"
#include "throng/spaces/checkpoints/checkpoint.hpp"

// What the runner notes in a checkpoint about its run, and makes of that on resuming.
namespace throng::cli {

checkpoint_notes notes_on(const report& run, std::string_view model);

/// Throws `input_error` if the checkpoint is of another model.
void require_same_model(const checkpoint_info& saved, std::string_view model);

/// Fills in what the flags leave open from the checkpoint, and from the settings that the
/// simulation has taken from it. Throws `input_error` if a flag contradicts it.
request resumed_request(request asked, const checkpoint_info& saved, const simulation& run);

/// Throws `input_error` if a file that the saved run has read is not what it was.
void require_same_inputs(const checkpoint_info& saved, std::span<const input_file> inputs);

/// The steps after which parameters were changed, up to this run.
std::vector<std::uint64_t> branch_steps(const checkpoint_info& saved);

}  // namespace throng::cli
