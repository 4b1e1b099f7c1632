#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <type_traits>
#include <vector>

#include "throng/actors/state_type.hpp"
#include "throng/spaces/cohort.hpp"

// Handles to a model's actors. They are cheap to copy, and valid while the simulation lasts. Read
// through them between runs only, never from a handler.

namespace throng {
namespace detail {

class space;
class grid_layout;

void visit_actors(space& home, const state_type* wanted, block_range blocks,
                  const run_visitor& visitor);
std::vector<subtotal> add_up(space& home, const state_type* wanted, block_range blocks,
                             const run_adder& add);
block_range blocks_of(const grid_layout& grid);
extent size_of(const grid_layout& grid);
address address_on(const grid_layout& grid, point position);
point position_on(const grid_layout& grid, address actor);
[[noreturn]] void throw_outside(std::uint64_t index, std::uint64_t size);

}  // namespace detail

/// The living actors whose behavior is `Behavior` or extends it.
template <class Behavior>
class census {
public:
  explicit census(detail::space& home, detail::block_range blocks = {})
      : home_(&home), blocks_(blocks) {}

  /// Calls `visit(address, actor)`, in an order that is the same on every layout.
  void for_each(auto&& visit) const {
    detail::visit_actors(*home_, &detail::state_type_of<Behavior>, blocks_,
                         [&](const detail::actor_run& run) {
                           for (std::size_t i = 0; i != run.count; ++i)
                             visit(address{run.first.bits + i}, at(run, i));
                         });
  }

  /// Adds up a field, or a function of the actor, as a `double` or a 64-bit integer. Each block is
  /// added up by itself and then the blocks in order, so rounding is the same on every layout.
  template <class Term>
  auto sum(Term term) const {
    using value = std::remove_cvref_t<std::invoke_result_t<Term, const Behavior&>>;
    using total_type = std::conditional_t<std::is_floating_point_v<value>, double, std::int64_t>;
    const auto add = [&](detail::subtotal so_far, const detail::actor_run& run) {
      auto total = std::bit_cast<total_type>(so_far);
      for (std::size_t i = 0; i != run.count; ++i) {
        total += static_cast<total_type>(std::invoke(term, at(run, i)));
      }
      return std::bit_cast<detail::subtotal>(total);
    };
    total_type total = 0;
    for (const auto part : detail::add_up(*home_, &detail::state_type_of<Behavior>, blocks_, add)) {
      total += std::bit_cast<total_type>(part);
    }
    return total;
  }

  std::int64_t count() const {
    return sum([](const Behavior&) { return 1; });
  }

private:
  static const Behavior& at(const detail::actor_run& run, std::size_t index) {
    return *reinterpret_cast<const Behavior*>(run.actors + index * run.stride);
  }

  detail::space* home_;
  detail::block_range blocks_;
};

/// The addresses of the actors that `model::spawn_many` made, by index.
class population {
public:
  explicit population(detail::cohort members) : members_(members) {}

  std::uint64_t size() const { return members_.size; }

  address operator[](std::uint64_t index) const {
    if (index >= size()) detail::throw_outside(index, size());
    return members_.at(index);
  }

private:
  detail::cohort members_;
};

/// The actors that `model::spawn_grid` made. As a census it covers those that are a `Behavior` now.
template <class Behavior>
class grid : public census<Behavior> {
public:
  grid(detail::space& home, const detail::grid_layout& layout)
      : census<Behavior>(home, detail::blocks_of(layout)), layout_(&layout) {}

  extent size() const { return detail::size_of(*layout_); }
  /// Wraps on a torus; otherwise nobody, outside the grid.
  address operator[](point position) const { return detail::address_on(*layout_, position); }
  point position_of(address member) const { return detail::position_on(*layout_, member); }

private:
  const detail::grid_layout* layout_;
};

}  // namespace throng
