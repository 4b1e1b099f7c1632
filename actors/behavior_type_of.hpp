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

/// One that can be kept in arrays, and has no handler yet.
template <class Behavior>
constexpr behavior_type describe_array() {
  using operations = array_operations<Behavior>;
  behavior_type type{};
  static_cast<state_type&>(type) = state_type_of<Behavior>;
  type.size = sizeof(Behavior);
  type.alignment = alignof(Behavior);
  type.has_plain_bytes = std::has_unique_object_representations_v<Behavior>;
  type.construct = &operations::construct;
  type.save = &operations::save;
  type.load = &operations::load;
  type.view_as = &operations::view_as;
  type.numbers = &numeric_fields_of<Behavior>;
  if constexpr (!std::is_trivially_copyable_v<Behavior>) {
    type.relocate = &operations::relocate;
    type.destroy = &operations::destroy;
  }
  return type;
}

template <class Behavior>
constexpr behavior_type describe_behavior() {
  static_assert(std::is_base_of_v<behavior, Behavior>, "an actor's type must derive from behavior");
  static_assert(Behavior::period.count >= 0, "a period cannot be negative");
  static_assert(Behavior::period.count == 0 || !is_default_handler<&Behavior::timeout>,
                "a behavior with a period needs a timeout(context&) to call");
  behavior_type type = describe_array<Behavior>();
  type.entry = &behavior_entry<Behavior>;
  type.period = Behavior::period.count;
  type.reads_itself = reads_actor<case_tuple<Behavior>>;
  type.initialize = sweep_of<Behavior, &Behavior::initialize>();
  type.timeout = sweep_of<Behavior, &Behavior::timeout>();
  type.idle = sweep_of<Behavior, &Behavior::idle>();
  type.mail_slots = mail_slots_of<Behavior, case_tuple<Behavior>>::slots;
  return type;
}

template <class Behavior>
const behavior_type& type_of() {
  static constexpr behavior_type type = describe_behavior<Behavior>();
  return type;
}

}  // namespace throng::detail
