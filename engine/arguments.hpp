#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "throng/actors/geometry.hpp"
#include "throng/engine/description.hpp"
#include "throng/schedulers/settings.hpp"

// What the text of arguments means. Each parser takes the whole text or nothing.
namespace throng::detail {

/// The argument that counts for a name, or null.
const argument* last_named(std::span<const argument> given, std::string_view name);

/// Null if the model has none of that name.
const parameter_description* parameter_named(const model_description& model, std::string_view name);

/// What is given for a parameter, or else its default.
const std::string& text_in_force(const parameter_description& parameter,
                                 std::span<const argument> given);

inline constexpr std::string_view file_list_placeholder = "FILE...";
/// A list is one argument, with a line for each item.
inline constexpr char list_separator = '\n';
/// Leaves out empty items.
std::vector<std::string> list_items(std::string_view text);

/// A switch without a value is on.
std::optional<bool> parse_switch(std::string_view word);

/// Throws `input_error`, which says where the value came from and what was expected.
[[noreturn]] void reject(const argument& given, std::string_view expected,
                         std::string_view hint = {});
/// Empty unless all are whole numbers above 0.
extents parse_sides(std::string_view text);

/// A value as it would be shown were it the parameter's default, so that equal values are equal
/// text. One that the parameter would refuse stays as it is.
std::string usual_spelling(const parameter_description& parameter, const std::string& value);

/// The same for each argument that is one of the model's parameters.
std::vector<argument> in_usual_spelling(std::vector<argument> arguments,
                                        const model_description& model);

}  // namespace throng::detail
