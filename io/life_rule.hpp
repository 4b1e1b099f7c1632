#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace throng {

/// A two-state rule that counts live cells among the eight neighbors. Conway's by default.
struct life_rule {
  static constexpr unsigned survival_shift = 9;

  /// Bit n: a dead cell with n live neighbors is born. Bit 9 + n: a live one survives.
  std::uint32_t table = 0b000001100'000001000;

  /// Whether a cell with that many living neighbors is alive in the next generation.
  constexpr bool lives(bool alive, unsigned living) const {
    // The mask defines the shift for any count, and the processor applies it anyway.
    return ((table >> ((living + survival_shift * unsigned{alive}) & 31U)) & 1U) != 0;
  }

  /// Reads `B3/S23`, `B3S23`, `S23/B3`, `23/3`, `Life`, `Conway` or `HighLife`, in any case.
  /// Throws input_error for anything else.
  static life_rule parse(std::string_view text);

  /// In the form `B3/S23`.
  std::string text() const;

  bool operator==(const life_rule&) const = default;
};

}  // namespace throng
