#include "throng/engine/model.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include <fmt/format.h>

#include "throng/actors/memory.hpp"
#include "throng/engine/csv.hpp"
#include "throng/engine/model_state.hpp"
#include "throng/engine/spelling.hpp"

namespace throng {
namespace {

bool is_declared(const auto& declared, const std::string& name) {
  return std::ranges::any_of(declared, [&](const auto& entry) { return entry.first == name; });
}

void require_new_name(const auto& declared, const std::string& name) {
  if (is_declared(declared, name))
    throw std::logic_error(fmt::format("'{}' is declared twice", name));
}

void require_building(const detail::model_state& state) {
  if (!state.building) throw std::logic_error("a model is built by its function, and not later");
}

void require_plain(const std::string& file_name) {
  if (!file_name.empty() && std::filesystem::path{file_name}.filename() == file_name) return;
  throw std::logic_error(fmt::format("an output needs a plain file name, not '{}'", file_name));
}

}  // namespace

void detail::model_state::check_arguments() {
  if (hollow || (building && std::exchange(arguments_checked, true))) return;
  model_description declared = parameters.description();
  if (building && parameters.undeclared(declared) != nullptr) {
    model_state rehearsal{build, home.options(), true};
    try {
      rehearsal.home.act([&] { build(rehearsal.face); });
    } catch (const nothing_to_read&) {
      return;  // What it declares further on shows when the real call has returned.
    }
    declared = rehearsal.parameters.description();
  }
  const argument* unknown = parameters.undeclared(declared);
  if (unknown == nullptr) return;
  std::vector<std::string> names;
  names.reserve(declared.parameters.size());
  for (const auto& parameter : declared.parameters) names.push_back(parameter.name);
  throw unknown_parameter(fmt::format("the model has no parameter '{}'{}", unknown->name,
                                      suggestion(unknown->name, names)),
                          unknown->name, declared);
}

void detail::require_model_thread(const space& home) {
  if (!home.runs_handlers()) return;
  throw std::logic_error(
      "a handler cannot change what the model remembers: count in a field and sum that, or use "
      "reduce_all. To read it, use value()");
}

detail::parameter_table& model::parameters() {
  require_building(state_);
  return state_.parameters;
}

detail::space& model::home() { return state_.home; }

detail::looks& model::looks() {
  require_building(state_);
  return state_.appearance;
}

detail::space& model::site() {
  require_building(state_);
  state_.check_arguments();
  return state_.home;
}

context model::director() { return {(state_.building ? site() : home()).director(), 0}; }

std::string model::parameter(std::string_view name, std::string fallback, std::string_view help) {
  return read<std::string>(name, help, std::move(fallback)).value_or("");
}

extent model::parameter(std::string_view name, extent fallback, std::string_view help) {
  return read<extent>(name, help, fallback).value_or(fallback);
}

extents model::parameter(std::string_view name, const extents& fallback, std::string_view help) {
  return read<extents>(name, help, fallback).value_or(fallback);
}

activation model::choose_activation(activation fallback) {
  const std::string chosen =
      parameter("activation", fallback == activation::parallel ? "parallel" : "sequential",
                "sequential or parallel, which is another model with numbers of its own");
  if (chosen != "sequential" && chosen != "parallel") {
    const argument& given = *parameters().given("activation");
    throw input_error(fmt::format("{}: expected sequential or parallel, not '{}'",
                                  given.origin.empty() ? given.name : given.origin, chosen));
  }
  result("activation", [chosen]() -> const std::string& { return chosen; });
  return chosen == "parallel" ? activation::parallel : activation::sequential;
}

bool model::is_given(std::string_view name) const {
  return state_.parameters.given(name) != nullptr;
}

void model::default_steps(std::uint64_t count) { parameters().description().default_steps = count; }

void model::add_scheduler(const std::string& name, scheduler rank) {
  site().add_scheduler(name, std::move(rank));
}

void model::add_service(const std::string& name, const detail::behavior_type& type,
                        bool mandatory) {
  site().add_service(name, type, mandatory);
}

std::uint32_t model::space_count() const { return state_.home.space_count(); }

std::uint64_t model::seed() const { return state_.home.options().seed; }

std::uint64_t model::now() const { return state_.home.now(); }

std::uint64_t model::held_back() const { return state_.home.held_back(); }

void model::share(const void* key, std::shared_ptr<const void> value) {
  site().shared().add(key, std::move(value));
}

void model::check_memory(double count, double bytes_each, std::string_view what) {
  site().require_memory(count, bytes_each, fmt::format("{:.0f} {}", count, what));
}

detail::cohort model::populate(const detail::behavior_type& type, std::uint64_t count,
                               per_block split, const detail::cohort_filler& fill) {
  return site().populate(type, count, split.most, fill);
}

const detail::grid_layout& model::populate(const detail::behavior_type& type,
                                           const world_shape& shape, neighborhood around,
                                           per_block split, const detail::row_filler& fill) {
  const detail::grid_layout& grid = site().populate_grid(type, shape, around, split.most, fill);
  state_.grids.emplace_back(&type, &grid);
  return grid;
}

void model::settle() { site().settle(); }

void model::add_result(std::string name, std::function<result_value()> compute) {
  require_building(state_);
  require_new_name(state_.results, name);
  state_.results.emplace_back(std::move(name), std::move(compute));
}

void model::adopt(std::unique_ptr<detail::world_base> world) {
  state_.worlds.push_back(std::move(world));
}

void model::each_step(std::function<void()> act) {
  site().each_step([this, act = std::move(act)] {
    try {
      act();
    } catch (const run_error&) {
      throw;  // It names its step and its actor.
    } catch (const input_error&) {
      throw;
    } catch (...) {
      throw run_error(fmt::format("seed {}, step {}, each_step: {}", seed(), now(),
                                  detail::cause_of_failure()));
    }
  });
}

void model::stop_when(std::function<bool()> is_over) {
  if (site().options().clock == clock_kind::real) {
    throw input_error("stop_when needs the step clock, not the real one");
  }
  state_.endings.push_back(std::move(is_over));
}

void model::add_memory(detail::memory kept) {
  site();
  if (std::ranges::count(state_.memories, kept.name, &detail::memory::name) != 0) {
    throw std::logic_error(fmt::format("the model remembers '{}' twice", kept.name));
  }
  state_.memories.push_back(std::move(kept));
}

void model::observe_last_result() {
  if (state_.results.back().first == "step") throw std::logic_error("'step' is a column already");
  state_.observations.push_back(state_.results.size() - 1);
}

void model::add_table(const void* key, const void* world, std::string name,
                      std::function<void(detail::csv_writer&)> write) {
  if (std::ranges::count(state_.tabled, std::pair{key, world}) != 0) return;
  state_.tabled.emplace_back(key, world);
  const std::string plain = name;
  for (unsigned nth = 2; is_declared(state_.tables, name); ++nth)
    name = fmt::format("{}_{}", plain, nth);
  state_.tables.emplace_back(std::move(name), std::move(write));
}

void model::frames(std::string name, std::vector<layer> layers) {
  require_building(state_);
  require_plain(name);
  require_new_name(state_.frames, name);
  const auto differ = [](const layer& one, const layer& other) {
    return one.shape.sides != other.shape.sides;
  };
  if (layers.empty() || std::ranges::adjacent_find(layers, differ) != layers.end()) {
    throw std::logic_error("frames need layers, all of one size");
  }
  for (const layer& each : layers) state_.appearance.colors.emplace(each.type, each.shade);
  state_.frames.emplace_back(std::move(name), std::move(layers));
}

void model::output(std::string file_name, std::function<void(const std::string&)> write) {
  require_building(state_);
  require_plain(file_name);
  require_new_name(state_.outputs, file_name);
  state_.outputs.emplace_back(std::move(file_name), std::move(write));
}

void model::output_table(std::string file_name, std::function<void(detail::csv_writer&)> write) {
  output(std::move(file_name), [write = std::move(write)](const std::string& path) {
    std::ofstream file{path};
    detail::csv_writer out{[&](std::string_view rows) { file << rows; }};
    write(out);
    out.flush();
    file.close();
    if (!file) throw std::system_error{errno, std::generic_category()};
  });
}

}  // namespace throng
