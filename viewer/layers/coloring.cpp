#include "throng/viewer/layers/coloring.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <xxhash.h>

#include "throng/viewer/json/json.hpp"

namespace throng::view {
namespace {

constexpr std::array<std::string_view, 4> mode_words{"off", "rule", "behavior", "plain"};
constexpr std::array<std::string_view, 3> scale_words{"linear", "log", "classes"};
constexpr std::string_view field_prefix = "field:";

std::size_t index_among(std::span<const std::string_view> words, const std::string& word,
                        const char* what) {
  const auto found = std::ranges::find(words, word);
  if (found == words.end()) throw rejection(rejection::bad_request, "'" + word + "' is no " + what);
  return static_cast<std::size_t>(found - words.begin());
}

std::string usual_color(const actor_kind* usual, const detail::looks& rules) {
  if (usual == nullptr) return "behavior";
  if (rules.colors.contains(usual->schema)) return "rule";
  for (const detail::numeric_field& each : usual->amounts()) {
    const bool is_coordinate = each.name.ends_with(".x") || each.name.ends_with(".y");
    if (!is_coordinate) return std::string{field_prefix} + each.name;
  }
  return "plain";
}

}  // namespace

std::vector<detail::numeric_field> actor_kind::amounts() const {
  std::vector<detail::numeric_field> fields = numbers();
  std::erase_if(fields, [](const auto& each) { return each.name.ends_with(".bits"); });
  return fields;
}

color_choice color_choice::of(const std::string& color, const std::string& scale,
                              const actor_kind* usual, const detail::looks& rules) {
  if (color == "auto") return of(usual_color(usual, rules), scale, usual, rules);
  const auto scaled = static_cast<scale_type>(index_among(scale_words, scale, "scale"));
  if (color.starts_with(field_prefix)) return {field, color.substr(field_prefix.size()), scaled};
  return {static_cast<mode_type>(index_among(mode_words, color, "coloring"))};
}

std::string color_choice::text() const {
  return mode == field ? std::string{field_prefix} + field_name : std::string{mode_words[mode]};
}

sample class_of_behavior(const std::string& name) {
  return static_cast<sample>(XXH3_64bits(name.data(), name.size())) | 1;
}

void sampler::take_numbers(const std::byte* first, std::size_t gap, std::span<sample> into) const {
  with_type_of(*field, [=, next = first + field->offset]<class T>(std::type_identity<T>) {
    for (std::size_t nth = 0; nth != into.size(); ++nth) {
      into[nth] =
          std::bit_cast<sample>(static_cast<float>(detail::load_bytes<T>(next + nth * gap)));
    }
  });
}

// Whole numbers that are near each other get different classes.
sample sampler::class_of(double number) {
  constexpr std::uint64_t classes = 255;
  if (!std::isfinite(number)) return 0;
  const bool is_whole = number == std::trunc(number) && number >= 0 && number < 0x1p63;
  const auto key =
      is_whole ? static_cast<std::uint64_t>(number) : XXH3_64bits(&number, sizeof number);
  return static_cast<sample>(1 + key % classes);
}

const sampler& coloring::for_kind(const actor_kind& kind) {
  const std::scoped_lock guard(mutex_);
  const auto [entry, is_new] =
      samplers_.try_emplace(kind.schema, sampler{.constant = choice.nothing()});
  sampler& made = entry->second;
  if (!is_new) return made;
  const std::string name = kind.schema().name;
  behaviors.insert(name);
  for (const detail::numeric_field& each : kind.amounts()) {
    if (std::ranges::count(fields, each.name) == 0) fields.push_back(each.name);
    if (choice.mode == choice.field && each.name == choice.field_name) made.field = each;
  }
  made.is_classed = choice.scale == choice.classes;
  if (choice.mode == choice.plain) made.constant = 1;
  if (choice.mode == choice.behavior) made.constant = class_of_behavior(name);
  if (const auto rule = rules_.colors.find(kind.schema);
      choice.mode == choice.rule && rule != rules_.colors.end()) {
    made.rule = &rule->second;
  }
  return made;
}

}  // namespace throng::view
