#pragma once

#include <cstdint>
#include <string>

#include "throng/cli/plan/plan.hpp"

// The forms in which a plan is shown or saved.
namespace throng::cli::planning {

/// The nearest count, up to 2^63.
std::uint64_t as_whole(double number);
/// `15 x r3.xlarge`.
std::string cluster_text(const timing& cluster);
/// With three digits or more, since a short run costs far less than a cent.
std::string money_text(double amount);
std::string seconds_text(double seconds);

std::string plan_summary(const plan& answer, const plan_request& asked);
std::string plan_json(const plan& answer, const plan_request& asked);
/// A row for each offer, with the keys of the JSON as its columns.
std::string plan_csv(const plan& answer);
/// Needs a frontier.
std::string plan_svg(const plan& answer);
/// For `run --config`: the run as it was described, on the chosen cluster if there is one.
std::string plan_toml(const plan& answer, const plan_request& asked,
                      const model_description& model);

}  // namespace throng::cli::planning
