#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <type_traits>

#include "throng/actors/decode.hpp"
#include "throng/actors/encode.hpp"
#include "throng/support/memory.hpp"
#include "throng/worlds/halo.hpp"
#include "throng/worlds/vectorized.hpp"

namespace throng::detail {

/// Compilers vectorize sums of bytes, but not of bools.
template <class Value>
using stored_as = std::conditional_t<std::is_same_v<Value, bool>, std::uint8_t, Value>;

/// The `halo_type` for what `Shown`, a field or a function, gives for each place.
template <class Place, auto Shown>
class halo_of {
public:
  using shown = std::remove_cvref_t<std::invoke_result_t<decltype(Shown), const Place&>>;

private:
  using value = stored_as<shown>;

  struct frame_values final : workspace {
    std::unique_ptr<value[]> values;
    std::size_t size = 0;
  };

  [[gnu::always_inline]] static decltype(auto) value_of(const Place& one) {
    if constexpr (std::is_member_function_pointer_v<decltype(Shown)>) {
      return (one.*Shown)();
    } else {
      return std::invoke(Shown, one);
    }
  }

  /// Calls `visit(cell, nth)`. A column is the common case, and too short for a vector loop.
  [[gnu::always_inline]] static void for_each_cell(strip cells, const auto& visit) {
    const auto [first, length, rows, stride] = cells;
    if (length == 1) {
      for (std::size_t row = 0; row != rows; ++row) visit(first + row * stride, row);
      return;
    }
    for (std::size_t row = 0; row != rows; ++row) {
      for (std::size_t x = 0; x != length; ++x) visit(first + row * stride + x, row * length + x);
    }
  }

  static void write(const void* places, strip from, byte_buffer& out) {
    const auto* const source = static_cast<const Place*>(places);
    if constexpr (std::is_trivially_copyable_v<value>) {
      std::byte* const bytes = out.extend(sizeof(value) * from.length * from.rows);
      for_each_cell(from, [=](std::size_t cell, std::size_t nth) {
        store_bytes<value>(bytes + nth * sizeof(value), value_of(source[cell]));
      });
    } else {
      for_each_cell(from, [&](std::size_t cell, std::size_t) {
        append_encoded(out, value_of(source[cell]));
      });
    }
  }

  static void read(void* values, strip to, byte_reader& in) {
    auto* const target = static_cast<value*>(values);
    if constexpr (std::is_trivially_copyable_v<value>) {
      const std::byte* const bytes = in.take(sizeof(value) * to.length * to.rows);
      for_each_cell(to, [=](std::size_t cell, std::size_t nth) {
        target[cell] = load_bytes<value>(bytes + nth * sizeof(value));
      });
    } else {
      for_each_cell(to, [&](std::size_t cell, std::size_t) { decode(in, target[cell]); });
    }
  }

  [[gnu::always_inline]] static void copy_row(const Place* __restrict source, std::size_t length,
                                              value* __restrict target) {
    if constexpr (std::is_same_v<std::remove_const_t<decltype(Shown)>, std::identity>) {
      std::copy_n(source, length, target);
    } else {
      for (std::size_t x = 0; x != length; ++x) target[x] = value_of(source[x]);
    }
  }

  static void copy(const void* places, strip from, void* values, strip to) {
    vectorized([=] {
      for (std::size_t row = 0; row != from.rows; ++row) {
        copy_row(static_cast<const Place*>(places) + from.first + row * from.stride, from.length,
                 static_cast<value*>(values) + to.first + row * to.stride);
      }
    });
  }

  static void* room(host& runtime, std::size_t count) {
    auto& kept = runtime.workspace_of<frame_values>(nullptr);
    if (kept.size < count) {
      note_allocation(count * sizeof(value));
      kept.values = std::make_unique<value[]>(kept.size = count);
    }
    return kept.values.get();
  }

public:
  static constexpr halo_type type{&write, &read, &copy, &room};
};

}  // namespace throng::detail
