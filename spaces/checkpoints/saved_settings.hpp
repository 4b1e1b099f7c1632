#pragma once

#include <span>

#include <checkpoint.pb.h>

#include "throng/schedulers/rules.hpp"
#include "throng/spaces/checkpoints/checkpoint.hpp"

// The settings and parameters that results depend on.
namespace throng::detail {

saved::Settings save_settings(const rules& run, const script_state& model);

/// Whether any of these gives a parameter another value than it had.
bool changes_parameters(const saved::Settings& saved, std::span<const argument> given);
/// Saved arguments apply where `options` has none of their name, and name `origin` as theirs.
void restore_settings(const saved::Settings& saved, const std::string& origin, settings& options);
/// Throws `input_error` if a parameter that was left to its default now has another.
void check_defaults(const saved::Settings& saved, std::span<const argument> defaults);

}  // namespace throng::detail
