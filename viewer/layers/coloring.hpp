#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "throng/actors/bytes.hpp"
#include "throng/actors/fields.hpp"
#include "throng/engine/looks.hpp"

namespace throng::view {

/// The run-time face of a behavior, place, agent or vertex.
struct actor_kind {
  detail::type_key schema;
  detail::number_lister numbers;

  static actor_kind of(const auto& type) { return {type.schema, type.numbers}; }
  /// Its numbers, without addresses and refs.
  std::vector<detail::numeric_field> amounts() const;
};

/// What is taken of one actor for a frame: a color, the bits of a number, or a class above 0.
using sample = std::uint32_t;
inline constexpr sample no_number = std::bit_cast<sample>(std::numeric_limits<float>::quiet_NaN());

/// Calls `use(std::type_identity<T>)` with the type of the field.
[[gnu::always_inline]] inline auto with_type_of(const detail::numeric_field& field,
                                                const auto& use) {
  using std::type_identity;
  const bool is_signed = field.kind == field.signed_integer;
  if (field.kind == field.real)
    return field.size == 4 ? use(type_identity<float>{}) : use(type_identity<double>{});
  switch (field.size) {
    case 1:
      return is_signed ? use(type_identity<std::int8_t>{}) : use(type_identity<std::uint8_t>{});
    case 2:
      return is_signed ? use(type_identity<std::int16_t>{}) : use(type_identity<std::uint16_t>{});
    case 4:
      return is_signed ? use(type_identity<std::int32_t>{}) : use(type_identity<std::uint32_t>{});
    default:
      return is_signed ? use(type_identity<std::int64_t>{}) : use(type_identity<std::uint64_t>{});
  }
}

inline double number_at(const void* actor, const detail::numeric_field& field) {
  return with_type_of(field, [&]<class T>(std::type_identity<T>) {
    return static_cast<double>(
        detail::load_bytes<T>(static_cast<const std::byte*>(actor) + field.offset));
  });
}

/// How one layer is colored in one frame.
struct color_choice {
  enum mode_type { off, rule, behavior, plain, field };
  enum scale_type { linear, log, classes };

  mode_type mode = off;
  std::string field_name = {};
  scale_type scale = linear;

  /// `auto` is judged by the layer's `usual` kind. Throws `rejection` for any other unknown word.
  static color_choice of(const std::string& color, const std::string& scale,
                         const actor_kind* usual, const detail::looks& rules);
  std::string text() const;
  bool is_numeric() const { return mode == field && scale != classes; }
  sample nothing() const { return is_numeric() ? no_number : 0; }
};

sample class_of_behavior(const std::string& name);

/// Takes samples of one type of actor.
struct sampler {
  [[gnu::always_inline]] sample operator()(const void* actor, const void* position,
                                           std::uint64_t id) const {
    if (field) {
      const double number = number_at(actor, *field);
      return is_classed ? class_of(number) : std::bit_cast<sample>(static_cast<float>(number));
    }
    if (rule == nullptr) return constant;
    const auto [red, green, blue] = (*rule)(actor, position, id);
    return 0xff000000U | sample{blue} << 16 | sample{green} << 8 | red;
  }

  bool takes_numbers() const { return field && !is_classed; }
  /// If it does, this takes those of actors that lie `gap` bytes apart.
  void take_numbers(const std::byte* first, std::size_t gap, std::span<sample> into) const;
  static sample class_of(double number);

  std::optional<detail::numeric_field> field = {};
  bool is_classed = false;
  const detail::color_rule* rule = nullptr;
  sample constant = 0;
};

/// Gives out samplers to any thread, and notes which types it has met.
class coloring {
public:
  coloring(color_choice chosen, const detail::looks& rules)
      : choice(std::move(chosen)), rules_(rules) {}

  const sampler& for_kind(const actor_kind& kind);

  const color_choice choice;
  std::set<std::string> behaviors;
  std::vector<std::string> fields;

private:
  const detail::looks& rules_;
  std::mutex mutex_;
  std::map<detail::type_key, sampler> samplers_;
};

}  // namespace throng::view
