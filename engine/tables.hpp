#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "throng/actors/fields.hpp"
#include "throng/support/csv.hpp"
#include "throng/worlds/readings.hpp"

// The state of places and agents as tables, from their THRONG_STATE alone. A nested struct gets a
// column for each field; anything else that is no number takes one cell.
namespace throng::detail {

/// Writes `id` for agents, the axes, and then the fields, renaming any that would repeat a name.
void write_header(csv_writer& out, bool has_id, std::size_t axes, std::vector<std::string> fields);
void append_hex(std::string& text, std::span<const std::byte> bytes);

template <scalar_state T>
auto widened(T value) {
  if constexpr (std::is_enum_v<T>) {
    return widened(static_cast<std::underlying_type_t<T>>(value));
  } else if constexpr (std::is_floating_point_v<T>) {
    return value;
  } else {
    return static_cast<std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>>(value);
  }
}

template <class T>
void append_value(std::string& text, const T& value) {
  [[maybe_unused]] auto append = [&text, first = true](const auto& part) mutable {
    if (!std::exchange(first, false)) text += ' ';
    append_value(text, part);
  };
  if constexpr (scalar_state<T>) {
    append_number(text, widened(value));
  } else if constexpr (std::is_same_v<T, std::string>) {
    text += value;
  } else if constexpr (optional_state<T>) {
    if (value) append_value(text, *value);
  } else if constexpr (declared<T> || container_state<T> || tuple_state<T>) {
    text += '[';
    if constexpr (declared<T>) {
      for_each_field(value, [&](std::string_view&, const auto& field) { append(field); });
    } else if constexpr (requires { value.begin(); }) {
      for (const typename T::value_type& element : value) append(element);
    } else {
      std::apply([&](const auto&... parts) { (append(parts), ...); }, value);
    }
    text += ']';
  } else {
    byte_buffer bytes;
    encode(bytes, value);
    append_hex(text, bytes.view());
  }
}

template <class T>
void name_columns(std::vector<std::string>& columns, const std::string& name, const T& value) {
  if constexpr (declared<T>) {
    for_each_field(value, [&](std::string_view& names, const auto& field) {
      name_columns(columns, name + (name.empty() ? "" : ".") + std::string{take_name(names)},
                   field);
    });
  } else {
    columns.push_back(name);
  }
}

template <class T>
void add_cells(csv_writer& out, const T& value) {
  if constexpr (declared<T>) {
    for_each_field(value, [&](std::string_view&, const auto& field) { add_cells(out, field); });
  } else if constexpr (scalar_state<T>) {
    out.add_number(widened(value));
  } else {
    if constexpr (requires { widened(value.value()); }) {
      if (value) return add_cells(out, *value);
    }
    std::string text;
    append_value(text, value);
    out.add_text(text);
  }
}

template <class Actor>
void write_table(const readings<Actor>& all, csv_writer& out) {
  const std::size_t axes = all.shape().sides.size();
  std::vector<std::string> fields;
  name_columns(fields, "", Actor());
  write_header(out, agent_type<Actor>, axes, std::move(fields));
  all.for_each_with_id([&](const Actor& one, const auto& at, std::uint64_t id) {
    if constexpr (agent_type<Actor>) out.add_number(id);
    for (std::size_t axis = 0; axis != axes; ++axis) out.add_number(widened(at[axis]));
    add_cells(out, one);
    out.end_row();
  });
}

}  // namespace throng::detail
