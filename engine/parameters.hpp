#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "throng/actors/geometry.hpp"
#include "throng/engine/description.hpp"
#include "throng/schedulers/settings.hpp"

namespace throng {

/// The values that a numeric parameter may take, both ends included.
template <class T>
struct within {
  T low = std::numeric_limits<T>::lowest();
  T high = std::numeric_limits<T>::max();
};

/// A parameter that takes one path or several, as in `--input *.nc`.
using file_list = std::vector<std::string>;

namespace detail {

/// Matches the arguments of a run with the parameters that its model declares.
class parameter_table {
public:
  explicit parameter_table(std::vector<argument> arguments);

  const model_description& description() const { return description_; }
  model_description& description() { return description_; }

  /// The argument that counts for a name, or null.
  const argument* given(std::string_view name) const;
  /// An argument that is none of the parameters in `declared`, or null.
  const argument* undeclared(const model_description& declared) const;

  // Each declares a parameter, with `value` as its default if it has one, and replaces that by the
  // argument if there is one. A bad argument throws `input_error`.
  void read(std::string_view name, std::string_view help, std::optional<bool>& value);
  void read(std::string_view name, std::string_view help, std::optional<std::string>& value);
  void read(std::string_view name, std::string_view help, std::optional<extent>& value);
  void read(std::string_view name, std::string_view help, std::optional<extents>& value);
  void read(std::string_view name, std::string_view help, std::optional<file_list>& value);
  template <class Number>
  void read(std::string_view name, std::string_view help, std::optional<Number>& value,
            within<Number> range);

private:
  const argument* declare(parameter_description parameter);

  std::vector<argument> arguments_;
  model_description description_;
};

/// The type that a number of type T is parsed as.
template <class T>
using parsed_number =
    std::conditional_t<std::floating_point<T>, double,
                       std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>>;

template <class T>
concept numeric = std::is_arithmetic_v<T> && !std::same_as<T, bool>;

}  // namespace detail
}  // namespace throng
