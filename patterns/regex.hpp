#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <type_traits>

#include "throng/patterns/constraint.hpp"

namespace re2 {
class RE2;
}

namespace throng {

/// A regular expression in RE2 syntax that the whole of a string, or of a number as it prints, must
/// match. Matching takes time linear in the text. A bad expression throws `std::invalid_argument`.
class regex : public constraint {
public:
  explicit regex(std::string_view expression);

  bool operator()(std::string_view text) const;

  template <class Number>
    requires std::is_arithmetic_v<Number>
  bool operator()(Number number) const {
    if constexpr (std::is_same_v<Number, bool>) {
      return (*this)(number ? "true" : "false");
    } else if constexpr (std::is_same_v<Number, char>) {
      return (*this)(std::string_view{&number, 1});
    } else if constexpr (std::is_floating_point_v<Number>) {
      return matches_printed(number);
    } else {
      using widest = std::conditional_t<std::is_signed_v<Number>, std::int64_t, std::uint64_t>;
      return matches_printed(widest{number});
    }
  }

private:
  template <class Number>
  bool matches_printed(Number number) const;

  std::shared_ptr<const re2::RE2> compiled_;
};

}  // namespace throng
