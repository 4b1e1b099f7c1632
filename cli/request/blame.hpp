#pragma once

#include <span>
#include <string>

#include "throng/cli/request/request.hpp"
#include "throng/engine/rehearsal.hpp"

namespace throng::cli {

// Which argument an error of the model is about, and where that was written.

/// What to say of a name in `asked` that neither the runner nor the model knows: where it was
/// written, and the nearest name in that place's spelling.
std::string explain(const unknown_parameter& error, const request& asked);

/// The text of an error in building the model, led by file, line and key if it is about a value
/// from a configuration file.
std::string explain(const input_error& error, const request& asked);

/// Throws `input_error` if a single one of the `given` values has ended the trial. For those among
/// `unchecked_files`, what the file holds or that it is missing is let pass.
void require_good_values(const detail::rehearsal& trial, std::span<const argument> given,
                         std::span<const argument> unchecked_files);

}  // namespace throng::cli
