#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "throng/actors/behavior_type_of.hpp"
#include "throng/actors/context.hpp"
#include "throng/actors/neighborhood.hpp"
#include "throng/engine/frames.hpp"
#include "throng/engine/parameters.hpp"
#include "throng/engine/populations.hpp"
#include "throng/engine/remembered.hpp"
#include "throng/engine/results.hpp"
#include "throng/engine/simulation.hpp"
#include "throng/schedulers/scheduler.hpp"
#include "throng/worlds/agents.hpp"
#include "throng/worlds/graphs/agents.hpp"
#include "throng/worlds/graphs/graph.hpp"
#include "throng/worlds/places.hpp"

namespace throng {
namespace detail {

struct model_state;
class csv_writer;

}  // namespace detail

/// Smaller blocks spread few, costly actors over more threads.
struct per_block {
  /// 0 leaves it to the engine, which takes 16,384 at most.
  std::uint64_t most = 0;
};

/// A column of a table: its name, and the term that fills it.
template <class Term>
struct column {
  column(std::string heading, Term reading) : name(std::move(heading)), term(std::move(reading)) {}

  std::string name;
  Term term;
};

/// What a model function builds step 0 with. To list its parameters, for `--help` or to judge an
/// argument before spawning, it is called with spawning switched off. Callbacks given here outlive
/// it: capture by value.
class model {
public:
  explicit model(detail::model_state& state) : state_(state) {}
  model(const model&) = delete;
  model& operator=(const model&) = delete;

  /// Declares a parameter, which is a flag and a configuration key too, and returns its value. It
  /// is a number, a `bool`, a string, an `extent` or `extents`; a number may be kept `within` a
  /// range.
  template <class T>
  T parameter(std::string_view name, T fallback, std::string_view help,
              std::type_identity_t<within<T>> range = {})
    requires detail::numeric<T>
  {
    return *read<T>(name, help, fallback, range);
  }
  bool parameter(std::string_view name, std::same_as<bool> auto fallback, std::string_view help) {
    return *read<bool>(name, help, fallback);
  }
  std::string parameter(std::string_view name, std::string fallback, std::string_view help);
  extent parameter(std::string_view name, extent fallback, std::string_view help);
  extents parameter(std::string_view name, const extents& fallback, std::string_view help);
  /// Declares the parameter `activation`, and a result that labels the run with it.
  activation choose_activation(activation fallback);

  template <class T>
  std::optional<T> optional_parameter(std::string_view name, std::string_view help) {
    if constexpr (detail::numeric<T>) {
      return read<T>(name, help, std::nullopt, within<T>{});
    } else {
      return read<T>(name, help, std::nullopt);
    }
  }

  /// Whether the parameter was set, rather than left at its default.
  bool is_given(std::string_view name) const;
  /// The length of a run that names none. Without this it lasts until all is quiet.
  void default_steps(std::uint64_t count);
  /// Offers a scheduler, for `settings::scheduler` to choose by name.
  void add_scheduler(const std::string& name, scheduler rank);
  /// Adds a service to the spaces: each has one such actor, which gets the mail to the space that
  /// it has a case for. Unless it is mandatory, `settings::services` says where it is offered.
  template <class Behavior>
  void add_service(const std::string& name, bool mandatory = false) {
    add_service(name, detail::type_of<Behavior>(), mandatory);
  }

  std::uint64_t seed() const;
  /// The step that is under way or, in a result, the last.
  std::uint64_t now() const;
  /// A model whose actors depend on this depends on the layout.
  std::uint32_t space_count() const;
  /// The actors and agents that wait to enter under `parking_kind::admit`, in all spaces; otherwise
  /// 0.
  std::uint64_t held_back() const;
  random_stream random() { return director().random(); }

  /// Makes a constant that any handler can read with `context::shared<T>()`.
  template <class T>
  void share(T value) {
    share(&detail::shared_key<T>, std::make_shared<const T>(std::move(value)));
  }

  /// Refuses the run at once if `count` times `bytes_each` will not fit in the memory of the
  /// spaces. Spawning checks the actors' own size; this is for what they will go on to make.
  void require_memory(std::integral auto count, detail::numeric auto bytes_each,
                      std::string_view what) {
    check_memory(static_cast<double>(count), static_cast<double>(bytes_each), what);
  }

  /// As on `context`; but during set-up the newborn starts in step 0.
  template <class Behavior, class... Fields>
  address spawn(Fields&&... fields) {
    return director().spawn<Behavior>(std::forward<Fields>(fields)...);
  }
  template <class Behavior, class... Fields>
  address spawn_placed(placement where, Fields&&... fields) {
    return director().spawn_placed<Behavior>(where, std::forward<Fields>(fields)...);
  }

  template <class Behavior, class... Fields>
  address spawn_on(std::uint32_t space, Fields&&... fields) {
    return director().spawn_on<Behavior>(space, std::forward<Fields>(fields)...);
  }

  /// Makes `count` actors, each from `first_state(index, population)`, which is called from several
  /// threads at once.
  template <class Behavior, class Maker>
    requires std::is_invocable_r_v<Behavior, const Maker&, std::uint64_t, const population&>
  population spawn_many(std::uint64_t count, const Maker& first_state, per_block split = {}) {
    const auto fill = [&](void* actors, const detail::cohort& members, std::uint64_t first,
                          std::size_t size) {
      const population all{members};
      for (std::size_t i = 0; i != size; ++i) {
        static_cast<Behavior*>(actors)[i] = first_state(first + i, all);
      }
    };
    return population{populate(detail::type_of<Behavior>(), count, split, fill)};
  }
  template <class Behavior>
  population spawn_many(std::uint64_t count, per_block split = {}) {
    return population{populate(detail::type_of<Behavior>(), count, split, {})};
  }

  /// Makes an actor at each position, from `first_state(point)`, called likewise.
  template <class Behavior, class Maker>
    requires std::is_invocable_r_v<Behavior, const Maker&, point>
  grid<Behavior> spawn_grid(const world_shape& shape, neighborhood around, const Maker& first_state,
                            per_block split = {}) {
    const auto fill = [&](void* actors, point at, std::size_t size) {
      for (std::size_t i = 0; i != size; ++i, ++at.x) {
        static_cast<Behavior*>(actors)[i] = first_state(at);
      }
    };
    return {home(), populate(detail::type_of<Behavior>(), shape, around, split, fill)};
  }
  template <class Behavior>
  grid<Behavior> spawn_grid(const world_shape& shape, neighborhood around, per_block split = {}) {
    return {home(), populate(detail::type_of<Behavior>(), shape, around, split, {})};
  }

  /// Makes a place at each position, from `first_state(position)`, called likewise.
  template <detail::place_type Place, std::invocable<detail::position_of<Place>> Maker>
  throng::places<Place> places(const world_shape& shape, const Maker& first_state,
                               activation order = activation::parallel, per_block split = {});
  template <detail::place_type Place>
  throng::places<Place> places(const world_shape& shape, activation order = activation::parallel,
                               per_block split = {});
  template <detail::place_type Place>
  throng::places<Place> places(const world_shape& shape, per_block split) {
    return places<Place>(shape, activation::parallel, split);
  }

  template <class Continuum>
  throng::continuous<Continuum> continuous(const world_shape& shape, per_block split) {
    return continuous<Continuum>(shape, activation::parallel, split);
  }
  template <class Continuum>
  throng::continuous<Continuum> continuous(const world_shape& shape,
                                           activation order = activation::parallel,
                                           per_block split = {});

  /// Puts agents on places or in a continuous space: `scattered`, `evenly`, `placed_at` or
  /// `by_map`. Each is made by `first_state(newcomer&)`, called likewise.
  template <detail::agent_type Agent, class World, class Maker = detail::default_maker<Agent>>
  throng::agents<Agent> agents(const World& in, const auto& where, const Maker& first_state = {});

  /// Makes a vertex for each of the source's, from `first_state(vertex_record)`, called likewise.
  template <detail::vertex_type Vertex, std::invocable<const vertex_record&> Maker>
  throng::graph<Vertex> graph(const graph_source& source, const Maker& first_state,
                              const graph_options& options = {});
  template <detail::vertex_type Vertex>
  throng::graph<Vertex> graph(const graph_source& source, const graph_options& options = {});

  /// Puts agents on vertices: `scattered`, `placed_at` or `by_map`.
  template <detail::agent_type Agent, class Vertex, class Maker = detail::default_maker<Agent>>
  throng::agents<Agent> agents(const throng::graph<Vertex>& on, const auto& where,
                               const Maker& first_state = {});

  /// Has `act()` called in every step, after its mail and timeouts. It may make collective calls
  /// and use `send`, `spawn` and `random` here. It runs in every space, and must do the same in
  /// each.
  void each_step(std::function<void()> act);
  /// Ends the run after the first step, from 0, at whose end this is true.
  void stop_when(std::function<bool()> is_over);

  /// State for `each_step`, which counts in the digest and is kept in checkpoints under `name`.
  template <class T>
  remembered<T> remember(std::string name, T first) {
    const auto value = std::make_shared<T>(std::move(first));
    add_memory({std::move(name), detail::schema_part<T>,
                [value](detail::byte_buffer& out) { detail::encode(out, *value); },
                [value](detail::byte_reader& in) { detail::decode(in, *value); }});
    return remembered<T>{*value, home()};
  }

  /// Sends mail from nobody, to arrive in the next step, or after `delay` steps.
  void send(address to, const auto& content, std::same_as<steps> auto... delay) {
    director().send(to, content, delay...);
  }

  /// Lets the actors made so far start, spawn and exchange undelayed mail until they are quiet, all
  /// within step 0.
  void settle();

  template <class Behavior>
  census<Behavior> actors() {
    return census<Behavior>{home()};
  }

  /// Declares a figure for the end of the run: a number, a string or `named_counts`.
  template <class Compute>
  void result(std::string name, Compute compute) {
    add_result(std::move(name),
               [read = std::move(compute)]() mutable { return detail::as_result(read()); });
  }

  /// Declares a column of `series.csv`, which is a result too.
  template <class Compute>
  void observe(const std::string& name, const Compute& compute) {
    static_assert(std::is_invocable_v<Compute>, "observe takes a function: [=] { return ...; }");
    result(name, compute);
    observe_last_result();
  }

  /// Declares a series of pictures, with the layers that `painted` makes from the bottom up.
  void frames(std::string name, std::vector<layer> layers);

  /// Gives the viewer a rule that makes a `color` of any such actor. Without one it takes that of
  /// `painted`, or else a field. It is called from several threads at once.
  template <class Actor>
  void color_by(std::invocable<const Actor&> auto rule) {
    looks().colors[&detail::schema_of<Actor>] = [rule](const void* one, const void*,
                                                       std::uint64_t) -> color {
      return std::invoke(rule, *static_cast<const Actor*>(one));
    };
  }
  /// Tells the viewer where to draw a vertex: `rule(vertices, index)` gets a span of those in its
  /// block, and gives a point. One that is not a number hides it.
  template <detail::vertex_type Vertex>
  void position_by(std::invocable<std::span<const Vertex>, std::size_t> auto rule) {
    looks().positions[&detail::schema_of<Vertex>] = [rule](const void* all, std::size_t count,
                                                           std::size_t index) {
      const auto at = rule(std::span{static_cast<const Vertex*>(all), count}, index);
      return vec2{at[0], at[1]};
    };
  }

  /// Declares a file for the output folder; `write` is given its path.
  void output(std::string file_name, std::function<void(const std::string&)> write);
  /// The same for a CSV file with a row for each vertex, in the order of their ids.
  template <class Vertex, class... Terms>
  void output(std::string file_name, const throng::graph<Vertex>& of,
              const column<Terms>&... columns);

private:
  template <class T>
  std::optional<T> read(std::string_view name, std::string_view help, std::optional<T> value) {
    parameters().read(name, help, value);
    return value;
  }

  template <class T>
  std::optional<T> read(std::string_view name, std::string_view help, std::optional<T> value,
                        within<T> range) {
    std::optional<detail::parsed_number<T>> wide{value};
    parameters().read(name, help, wide, {range.low, range.high});
    return wide ? std::optional{static_cast<T>(*wide)} : std::nullopt;
  }

  detail::parameter_table& parameters();
  detail::space& home();
  detail::looks& looks();
  /// The space, for a change to it: only during set-up, and only once the arguments are known good.
  detail::space& site();
  context director();
  void add_service(const std::string& name, const detail::behavior_type& type, bool mandatory);
  void check_memory(double count, double bytes_each, std::string_view what);
  void share(const void* key, std::shared_ptr<const void> value);
  detail::cohort populate(const detail::behavior_type&, std::uint64_t count, per_block,
                          const detail::cohort_filler&);
  const detail::grid_layout& populate(const detail::behavior_type&, const world_shape&,
                                      neighborhood, per_block, const detail::row_filler&);
  template <class Medium>
  auto& add_world(const world_shape&, const detail::place_kind&, activation, per_block);
  void adopt(std::unique_ptr<detail::world_base> world);
  void add_table(const void* key, const void* world, std::string name,
                 std::function<void(detail::csv_writer&)> write);
  void output_table(std::string file_name, std::function<void(detail::csv_writer&)> write);
  void add_memory(detail::memory kept);
  void observe_last_result();
  void add_result(std::string name, std::function<result_value()> compute);

  detail::model_state& state_;
};

}  // namespace throng
