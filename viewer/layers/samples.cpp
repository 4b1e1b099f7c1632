#include "throng/viewer/layers/samples.hpp"

#include <cmath>
#include <iterator>
#include <utility>

namespace throng::view {

lattice::lattice(const framing& frame, std::int64_t cells_across, std::int64_t cells_down) {
  const auto clamped = [](double at, std::int64_t cells) {
    return static_cast<std::int64_t>(std::clamp(at, 0.0, static_cast<double>(cells)));
  };
  const auto parts = [](std::int64_t whole, std::int64_t part) {
    return (whole + part - 1) / part;
  };
  const std::int64_t right = clamped(std::ceil(frame.view.right), cells_across);
  const std::int64_t bottom = clamped(std::ceil(frame.view.bottom), cells_down);
  left = clamped(frame.view.left, cells_across);
  top = clamped(frame.view.top, cells_down);
  if (left >= right || top >= bottom) return;
  stride = std::max(parts(right - left, frame.width), parts(bottom - top, frame.height));
  left -= left % stride;
  top -= top % stride;
  columns = parts(right - left, stride);
  rows = parts(bottom - top, stride);
}

void dot_list::halve() {
  const std::size_t kept = dots.size() / 2;
  for (std::size_t nth = 0; nth != kept; ++nth) dots[nth] = dots[2 * nth];
  dots.resize(kept);
  thinning *= 2;
}

void dot_list::keep_within_limits() {
  while (dots.size() > most) halve();
  if (thinning > 1) edges.clear();
  edges.resize(std::min(edges.size(), most_edges));
}

void dot_list::append(dot_list more) {
  if (more.dots.empty()) return;
  while (thinning < more.thinning) halve();
  while (more.thinning < thinning) more.halve();
  dots.insert(dots.end(), more.dots.begin(), more.dots.end());
  edges.insert(edges.end(), more.edges.begin(), more.edges.end());
  keep_within_limits();
}

void layer_samples::append(layer_samples more) {
  std::ranges::move(more.patches, std::back_inserter(patches));
  spots.append(std::move(more.spots));
  bounds.take_in(more.bounds);
  has_headings |= more.has_headings;
  behaviors.merge(more.behaviors);
  for (std::string& name : more.fields) {
    if (std::ranges::count(fields, name) == 0) fields.push_back(std::move(name));
  }
  if (error.empty()) error = std::move(more.error);
}

}  // namespace throng::view
