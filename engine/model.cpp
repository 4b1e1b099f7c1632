#include "throng/engine/model.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "throng/engine/arguments.hpp"
#include "throng/engine/model_state.hpp"

namespace throng {

detail::parameter_table& model::parameters() {
  state_.require_building();
  return state_.parameters;
}

detail::space& model::home() { return state_.home; }

detail::looks& model::looks() {
  state_.require_building();
  return state_.appearance;
}

detail::space& model::site() {
  state_.require_building();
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
    detail::reject(*parameters().given("activation"), "sequential or parallel");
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

}  // namespace throng
