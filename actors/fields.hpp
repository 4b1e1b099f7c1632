#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "throng/actors/state.hpp"
#include "throng/actors/state_kinds.hpp"

namespace throng::detail {

/// Takes the first off a list of names, as THRONG_STATE was given it.
std::string_view take_name(std::string_view& names);

/// Calls `visit(names, field)`, for inherited fields first. `take_name` gives each its name.
template <declared T>
void for_each_field(const T& value, const auto& visit) {
  if constexpr (extension<T>) for_each_field<typename T::throng_base>(value, visit);
  [[maybe_unused]] std::string_view names = T::throng_field_names;
  value.throng_fields([&](const auto&... fields) { (visit(names, fields), ...); });
}

/// A number that lies at a fixed place in every value of a type.
struct numeric_field {
  enum kind_type : char { truth, signed_integer, unsigned_integer, real };

  /// Such as `velocity.x`.
  std::string name;
  std::size_t offset;
  kind_type kind;
  std::size_t size;
};

/// Lists those of one value. It is out of line, since every type of actor has a use of it.
class number_finder {
public:
  explicit number_finder(const void* whole) : whole_(static_cast<const std::byte*>(whole)) {}

  template <class T>
  void look_in(const T& value) {
    if constexpr (std::is_enum_v<T>) {
      add<std::underlying_type_t<T>>(&value);
    } else if constexpr (scalar_state<T>) {
      add<T>(&value);
    } else if constexpr (declared<T>) {
      for_each_field(value, [this](std::string_view& names, const auto& field) {
        const std::size_t outer = enter(names);
        look_in(field);
        leave(outer);
      });
    }
  }

  std::vector<numeric_field> found;

private:
  template <class T>
  void add(const void* at) {
    using field = numeric_field;
    constexpr auto integer = std::is_signed_v<T> ? field::signed_integer : field::unsigned_integer;
    constexpr auto number = std::is_floating_point_v<T> ? field::real : integer;
    add(at, std::is_same_v<T, bool> ? field::truth : number, sizeof(T));
  }
  void add(const void* at, numeric_field::kind_type kind, std::size_t size);
  std::size_t enter(std::string_view& names);
  void leave(std::size_t outer);

  const std::byte* whole_;
  std::string path_;
};

using number_lister = std::vector<numeric_field> (*)();

template <class T>
[[gnu::cold]] std::vector<numeric_field> numeric_fields_of() {
  const T sample = T();
  number_finder finder{&sample};
  finder.look_in(sample);
  return std::move(finder.found);
}

}  // namespace throng::detail
