#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

#include "throng/actors/batch_loops.hpp"
#include "throng/actors/behavior_type.hpp"

namespace throng::detail {

/// What the runtime needs to keep arrays of a behavior whose type it does not know.
template <class Behavior>
struct array_operations {
  static void construct(void* actors, std::size_t count) {
    std::size_t made = 0;
    try {
      for (; made != count; ++made) new (static_cast<Behavior*>(actors) + made) Behavior();
    } catch (...) {
      destroy(actors, made);
      throw;
    }
  }

  static void relocate(void* to, void* from, std::size_t count) {
    for (std::size_t i = 0; i != count; ++i) {
      new (static_cast<Behavior*>(to) + i) Behavior(std::move(static_cast<Behavior*>(from)[i]));
    }
    destroy(from, count);
  }

  static void destroy(void* actors, std::size_t count) {
    for (std::size_t i = 0; i != count; ++i) static_cast<Behavior*>(actors)[i].~Behavior();
  }

  static void save(const void* actors, std::size_t count, byte_buffer& out) {
    const std::span all{static_cast<const Behavior*>(actors), count};
    byte_counter counter;
    for (const Behavior& actor : all) encode(counter, actor);
    byte_writer writer{out.extend(counter.size)};
    for (const Behavior& actor : all) encode(writer, actor);
  }

  static void load(void* actors, std::size_t count, byte_reader& in) {
    for (std::size_t i = 0; i != count; ++i) decode(in, static_cast<Behavior*>(actors)[i]);
  }

  static const void* view_as(const void* actor, const state_type* wanted) {
    if (wanted == &state_type_of<Behavior>) return actor;
    if constexpr (extension<Behavior>) {
      using base = typename Behavior::throng_base;
      return array_operations<base>::view_as(
          static_cast<const base*>(static_cast<const Behavior*>(actor)), wanted);
    } else {
      return nullptr;
    }
  }
};

template <class Content>
inline constexpr const state_type* mail_slot_key = &state_type_of<Content>;
template <>
inline constexpr const state_type* mail_slot_key<anything> = nullptr;

template <class Behavior, class Cases>
struct mail_slots_of {
  static_assert(!std::is_same_v<Cases, Cases>, "cases() must return a std::tuple of cases");
};

template <class Behavior, class... Cases>
struct mail_slots_of<Behavior, std::tuple<Cases...>> {
  static constexpr std::array<behavior_type::mail_slot, sizeof...(Cases)> slots{
      {{mail_slot_key<typename Cases::content>,
        &deliver_batch<Behavior, typename Cases::content>}...}};
};

template <class Behavior, auto Handler>
constexpr sweep_function sweep_of() {
  if constexpr (is_default_handler<Handler>) {
    return nullptr;
  } else {
    return &sweep_batch<Behavior, Handler>;
  }
}

template <class Behavior>
inline const type_entry behavior_entry{&type_of<Behavior>(), true};

template <class Behavior>
constexpr behavior_type describe_behavior() {
  static_assert(std::is_base_of_v<behavior, Behavior>, "an actor's type must derive from behavior");
  static_assert(Behavior::period.count >= 0, "a period cannot be negative");
  static_assert(Behavior::period.count == 0 || !is_default_handler<&Behavior::timeout>,
                "a behavior with a period needs a timeout(context&) to call");
  using operations = array_operations<Behavior>;
  behavior_type type{state_type_of<Behavior>,
                     sizeof(Behavior),
                     alignof(Behavior),
                     Behavior::period.count,
                     reads_actor<case_tuple<Behavior>>,
                     std::has_unique_object_representations_v<Behavior>,
                     &operations::construct,
                     nullptr,
                     nullptr,
                     &operations::save,
                     &operations::load,
                     &operations::view_as,
                     sweep_of<Behavior, &Behavior::initialize>(),
                     sweep_of<Behavior, &Behavior::timeout>(),
                     sweep_of<Behavior, &Behavior::idle>(),
                     mail_slots_of<Behavior, case_tuple<Behavior>>::slots};
  type.entry = &behavior_entry<Behavior>;
  if constexpr (!std::is_trivially_copyable_v<Behavior>) {
    type.relocate = &operations::relocate;
    type.destroy = &operations::destroy;
  }
  return type;
}

template <class Behavior>
const behavior_type& type_of() {
  static constexpr behavior_type type = describe_behavior<Behavior>();
  return type;
}

}  // namespace throng::detail
