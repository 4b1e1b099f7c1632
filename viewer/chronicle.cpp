#include "throng/viewer/chronicle.hpp"

namespace throng::view {

void chronicle::add(std::uint64_t step, const json& observations) {
  constexpr std::size_t most_points = 2000;
  const std::size_t count = points_.size();
  const bool is_too_near =
      count > 1 && points_[count - 1].first - points_[count - 2].first < least_gap_;
  if (is_too_near || (count != 0 && points_.back().first == step)) points_.pop_back();
  points_.emplace_back(step, observations);
  if (points_.size() <= most_points) return;
  std::size_t nth = 0;
  std::erase_if(points_, [&nth](const auto&) { return nth++ % 2 == 1; });
  least_gap_ = (step - points_.front().first) / points_.size();
}

json chronicle::series() const {
  json steps = json::array();
  json columns = json::object();
  for (const auto& [step, observations] : points_) {
    for (const auto& [name, value] : observations.items()) {
      if (value.is_number()) columns[name][steps.size()] = value;
    }
    steps.push_back(step);
  }
  for (json& column : columns) column.get_ref<json::array_t&>().resize(steps.size());
  return {{"steps", steps}, {"observations", columns}};
}

}  // namespace throng::view
