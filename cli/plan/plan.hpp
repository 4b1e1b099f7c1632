#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "throng/cli/plan/forecast.hpp"
#include "throng/cli/plan/frontier.hpp"
#include "throng/cli/plan/size_parameter.hpp"

namespace throng::cli::planning {

/// What sampling has found out about a run.
struct prediction {
  std::vector<size_parameter> scaled;
  survey measured;
  forecast whole;

  const sample& largest() const { return measured.by_size.back(); }
  /// Those that the forecast rests on.
  std::vector<sample> samples() const;
};

/// The answer to a `plan_request`.
struct plan {
  /// Empty if no model was named.
  std::string model;
  std::optional<prediction> predicted = {};
  std::optional<double> steps = {};
  std::optional<detail::graph_counts> graph = {};

  ranked_offers offers = {};
  /// Of the frontier.
  std::optional<std::size_t> choice = {};
  /// Why there is none, though there is a catalogue.
  std::string shortfall = {};
  /// What the figures rest on, and what they leave out.
  std::vector<std::string> notes = {};

  const offer* chosen() const { return choice ? &offers.frontier[*choice] : nullptr; }
};

/// Samples the model. Throws if it fails, or if the limits leave no room for samples.
prediction predict(const std::string& model_word, const model_description& model,
                   const plan_request& asked);

/// What a reader should know about a prediction, a sentence each.
std::vector<std::string> notes_on(const prediction& predicted, const plan_request& asked);

/// Fills in the offers and the choice, from the prediction or else from `timings`.
void shop(plan& answer, const plan_request& asked, std::span<const machine> catalog,
          std::span<const timing> timings);

}  // namespace throng::cli::planning
