#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "throng/engine/model.hpp"
#include "throng/spaces/space.hpp"

namespace throng::detail {

/// All that one call of a model function has made.
struct model_state {
  model_state(const model_function& function, settings options, bool is_hollow)
      : build(function),
        hollow(is_hollow),
        home(std::move(options), is_hollow),
        parameters(home.options().arguments) {}

  /// Throws `unknown_parameter` for an argument that the model does not declare. If the function
  /// has not returned yet, a hollow call of it shows what is still to come.
  void check_arguments();
  /// Throws `std::logic_error` once the function has returned.
  void require_building() const;

  model_function build;
  bool hollow;
  bool building = true;
  bool arguments_checked = false;
  /// They outlast the space, whose tiles refer to them.
  std::vector<std::unique_ptr<world_base>> worlds;
  space home;
  parameter_table parameters;
  std::vector<std::pair<std::string, std::function<result_value()>>> results;
  std::vector<std::pair<std::string, std::function<void(const std::string&)>>> outputs;
  /// Indexes into `results`.
  std::vector<std::size_t> observations;
  std::vector<std::pair<std::string, std::function<void(csv_writer&)>>> tables;
  /// The species and the world of each table.
  std::vector<std::pair<const void*, const void*>> tabled;
  std::vector<std::pair<std::string, std::vector<layer>>> frames;
  /// Each with the behavior that it began with.
  std::vector<std::pair<const behavior_type*, const grid_layout*>> grids;
  looks appearance;
  std::vector<memory> memories;
  std::vector<std::function<bool()>> endings;
  model face{*this};
};

}  // namespace throng::detail
