#include "throng/engine/arguments.hpp"

#include <algorithm>
#include <cstdint>
#include <ranges>

#include <fmt/format.h>

#include "throng/support/ascii.hpp"
#include "throng/support/errors.hpp"
#include "throng/support/parse_number.hpp"
#include "throng/support/spelling.hpp"

namespace throng::detail {

const argument* last_named(std::span<const argument> given, std::string_view name) {
  const auto last = std::find_if(given.rbegin(), given.rend(), [name](const argument& each) {
    return same_name(each.name, name);
  });
  return last == given.rend() ? nullptr : &*last;
}

const parameter_description* parameter_named(const model_description& model,
                                             std::string_view name) {
  const auto found = std::ranges::find_if(
      model.parameters, [name](const auto& each) { return same_name(each.name, name); });
  return found != model.parameters.end() ? &*found : nullptr;
}

const std::string& text_in_force(const parameter_description& parameter,
                                 std::span<const argument> given) {
  const argument* last = last_named(given, parameter.name);
  return last != nullptr ? last->value : parameter.default_value;
}

std::vector<std::string> list_items(std::string_view text) {
  std::vector<std::string> items;
  for (const auto item : std::views::split(text, list_separator)) {
    if (!item.empty()) items.emplace_back(item.begin(), item.end());
  }
  return items;
}

std::optional<bool> parse_switch(std::string_view word) {
  if (word.empty() || is_word(word, "true")) return true;
  return is_word(word, "false") ? std::optional{false} : std::nullopt;
}

void reject(const argument& given, std::string_view expected, std::string_view hint) {
  const std::string& origin = given.origin.empty() ? given.name : given.origin;
  if (given.value.empty()) throw input_error(fmt::format("{} needs a value: {}", origin, expected));
  throw input_error(
      fmt::format("{}: expected {}, not '{}'{}", origin, expected, given.value, hint));
}

extents parse_sides(std::string_view text) {
  extents sides;
  for (;;) {
    const std::size_t cross = text.find_first_of("xX");
    const auto side = parse_number<std::int32_t>(text.substr(0, cross));
    if (sides.emplace_back(side.value_or(0)) < 1) return {};
    if (cross == text.npos) return sides;
    text.remove_prefix(cross + 1);
  }
}

std::string usual_spelling(const parameter_description& parameter, const std::string& value) {
  const auto shown = [&](const auto& parsed) { return parsed ? fmt::to_string(*parsed) : value; };
  const std::string& kind = parameter.placeholder;
  if (kind.empty()) return shown(parse_switch(value));
  if (kind == "X") return shown(parse_number<double>(value));
  if (kind == "N") {
    return value.starts_with('-') ? shown(parse_number<std::int64_t>(value))
                                  : shown(parse_number<std::uint64_t>(value));
  }
  const extents sides = kind.starts_with("WxH") ? parse_sides(value) : extents{};
  return sides.empty() ? value : to_string(bounded{sides});
}

std::vector<argument> in_usual_spelling(std::vector<argument> arguments,
                                        const model_description& model) {
  for (argument& given : arguments) {
    if (const auto* parameter = parameter_named(model, given.name)) {
      given.value = usual_spelling(*parameter, given.value);
    }
  }
  return arguments;
}

}  // namespace throng::detail
