#include "throng/engine/parameters.hpp"

#include <utility>

#include <fmt/format.h>

#include "throng/engine/arguments.hpp"
#include "throng/support/errors.hpp"
#include "throng/support/parse_number.hpp"

namespace throng::detail {
namespace {

/// Text from elsewhere than the command line may well have several lines.
void require_one_word(const argument& given) {
  const std::vector<std::string> words = list_items(given.value);
  if (words.size() < 2 || !given.origin.starts_with("--")) return;
  throw input_error(fmt::format("unexpected '{}'; {} takes one value", words[1], given.origin));
}

template <class Number>
std::string expectation(within<Number> range) {
  const char* kind = std::integral<Number> ? "a whole number" : "a number";
  constexpr within<Number> any;
  if (range.high != any.high) return fmt::format("{} from {} to {}", kind, range.low, range.high);
  const bool has_floor = std::is_unsigned_v<Number> || range.low != any.low;
  if (has_floor) return fmt::format("{} from {} up", kind, range.low);
  return kind;
}

}  // namespace

parameter_table::parameter_table(std::vector<argument> arguments)
    : arguments_(std::move(arguments)) {}

const argument* parameter_table::given(std::string_view name) const {
  return last_named(arguments_, name);
}

const argument* parameter_table::undeclared(const model_description& declared) const {
  for (const argument& each : arguments_) {
    if (parameter_named(declared, each.name) == nullptr) return &each;
  }
  return nullptr;
}

const argument* parameter_table::declare(parameter_description parameter) {
  if (parameter_named(description_, parameter.name) != nullptr) {
    throw std::logic_error(fmt::format("the parameter '{}' is declared twice", parameter.name));
  }
  const parameter_description& declared =
      description_.parameters.emplace_back(std::move(parameter));
  const argument* found = given(declared.name);
  if (found != nullptr && declared.placeholder != file_list_placeholder) require_one_word(*found);
  return found;
}

void parameter_table::read(std::string_view name, std::string_view help,
                           std::optional<bool>& value) {
  const argument* given =
      declare({std::string{name}, "", value ? fmt::format("{}", *value) : "", std::string{help}});
  if (given == nullptr) return;
  value = parse_switch(given->value);
  if (!value) reject(*given, "true or false");
}

void parameter_table::read(std::string_view name, std::string_view help,
                           std::optional<std::string>& value) {
  const argument* given =
      declare({std::string{name}, "TEXT", value.value_or(""), std::string{help}});
  if (given == nullptr) return;
  if (given->value.empty()) reject(*given, help);
  value = given->value;
}

void parameter_table::read(std::string_view name, std::string_view help,
                           std::optional<extent>& value) {
  const std::string shown = value ? fmt::format("{}x{}", value->width, value->height) : "";
  const argument* given = declare({std::string{name}, "WxH", shown, std::string{help}});
  if (given == nullptr) return;
  const extents sides = parse_sides(given->value);
  if (sides.size() != 2) reject(*given, "a size such as 1024x768, with sides from 1 to 2^31 - 1");
  value = extent{sides[0], sides[1]};
}

void parameter_table::read(std::string_view name, std::string_view help,
                           std::optional<extents>& value) {
  const std::string shown = value ? to_string(bounded{*value}) : "";
  const argument* given = declare({std::string{name}, "WxHx...", shown, std::string{help}});
  if (given == nullptr) return;
  value = parse_sides(given->value);
  if (value->empty())
    reject(*given, "a size such as 100 or 256x256x64, with sides from 1 to 2^31 - 1");
}

void parameter_table::read(std::string_view name, std::string_view help,
                           std::optional<file_list>& value) {
  const argument* given =
      declare({std::string{name}, std::string{file_list_placeholder}, "", std::string{help}});
  if (given == nullptr) return;
  value = list_items(given->value);
  if (value->empty()) reject(*given, help);
}

template <class Number>
void parameter_table::read(std::string_view name, std::string_view help,
                           std::optional<Number>& value, within<Number> range) {
  const argument* given = declare({std::string{name}, std::integral<Number> ? "N" : "X",
                                   value ? fmt::format("{}", *value) : "", std::string{help}});
  if (given == nullptr) return;
  value = parse_number<Number>(given->value);
  if (!value || !(*value >= range.low && *value <= range.high)) reject(*given, expectation(range));
}

template void parameter_table::read(std::string_view, std::string_view, std::optional<double>&,
                                    within<double>);
template void parameter_table::read(std::string_view, std::string_view,
                                    std::optional<std::int64_t>&, within<std::int64_t>);
template void parameter_table::read(std::string_view, std::string_view,
                                    std::optional<std::uint64_t>&, within<std::uint64_t>);

}  // namespace throng::detail
