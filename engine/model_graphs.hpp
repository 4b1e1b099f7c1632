#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "throng/engine/model.hpp"
#include "throng/engine/tables.hpp"

// How a model makes graphs and the agents on them, and writes their tables.
namespace throng {
namespace detail {

inline void add_label(csv_writer& out, vertex_id id, std::string_view name) {
  name.empty() ? out.add_number(id) : out.add_text(name);
}

template <class Actor>
void write_table(const readings<Actor, graph_world>& all, csv_writer& out) {
  std::vector<std::string> columns{"vertex"};
  name_columns(columns, "", Actor());
  write_header(out, agent_type<Actor>, 0, std::move(columns));
  all.for_each_with_id([&](const Actor& one, const vertex_label& at, std::uint64_t id) {
    if constexpr (agent_type<Actor>) out.add_number(id);
    add_label(out, at.id, at.name);
    add_cells(out, one);
    out.end_row();
  });
}

}  // namespace detail

template <detail::vertex_type Vertex, std::invocable<const vertex_record&> Maker>
graph<Vertex> model::graph(const graph_source& source, const Maker& first_state,
                           const graph_options& options) {
  auto made = std::make_unique<detail::graph_world>(site(), detail::vertex_kind_of<Vertex>());
  const throng::graph<Vertex> whole{*made};
  adopt(std::move(made));
  whole.world().load(source, options, [&](void* vertex, const vertex_record& record) {
    *static_cast<Vertex*>(vertex) = first_state(record);
  });
  add_table(nullptr, &whole.world(), Vertex::throng_name,
            [whole](auto& out) { detail::write_table(whole, out); });
  return whole;
}

template <detail::vertex_type Vertex>
graph<Vertex> model::graph(const graph_source& source, const graph_options& options) {
  return graph<Vertex>(source, [](const vertex_record&) { return Vertex(); }, options);
}

template <detail::agent_type Agent, class Vertex, class Maker>
agents<Agent> model::agents(const throng::graph<Vertex>& on, const auto& where,
                            const Maker& first_state) {
  static_assert(std::is_same_v<typename Agent::medium, Vertex>,
                "these agents live on another type of place, or in another kind of space");
  site();
  const throng::agents<Agent> made{on.world(), on.world().add_flocks(detail::flock_kind_of<Agent>)};
  made.add(where, first_state);
  add_table(&detail::flock_kind_of<Agent>, &on.world(), Agent::throng_name,
            [made](auto& out) { detail::write_table(made, out); });
  return made;
}

template <class Vertex, class... Terms>
void model::output(std::string file_name, const throng::graph<Vertex>& of,
                   const column<Terms>&... columns) {
  output_table(std::move(file_name), [=](detail::csv_writer& out) {
    using values = std::tuple<typename throng::graph<Vertex>::template value_of<Terms>...>;
    struct row {
      vertex_id id;
      std::size_t name;
      values cells;
    };
    std::vector<row> rows;
    std::vector<std::string> names{""};
    of.for_each_with_id([&](const Vertex& one, const vertex_label& at, std::uint64_t own) {
      rows.push_back({at.id,
                      at.name.empty() ? 0 : names.size(),
                      {detail::read_with(columns.term, one, at, own)...}});
      if (!at.name.empty()) names.emplace_back(at.name);
    });
    std::ranges::sort(rows, {}, &row::id);
    detail::write_header(out, false, 0, {"vertex", columns.name...});
    for (const row& each : rows) {
      detail::add_label(out, each.id, names[each.name]);
      std::apply([&](const auto&... cells) { (detail::add_cells(out, cells), ...); }, each.cells);
      out.end_row();
    }
  });
}

}  // namespace throng
