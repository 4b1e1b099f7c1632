#include "throng/patterns/regex.hpp"

#include <stdexcept>

#include <fmt/format.h>
#include <re2/re2.h>

namespace throng {

regex::regex(std::string_view expression)
    : compiled_(std::make_shared<const RE2>(expression, RE2::Quiet)) {
  if (!compiled_->ok()) {
    throw std::invalid_argument(
        fmt::format("bad regular expression '{}': {}", expression, compiled_->error()));
  }
}

bool regex::operator()(std::string_view text) const { return RE2::FullMatch(text, *compiled_); }

template <class Number>
bool regex::matches_printed(Number number) const {
  return (*this)(fmt::format("{}", number));
}

template bool regex::matches_printed(float) const;
template bool regex::matches_printed(double) const;
template bool regex::matches_printed(std::int64_t) const;
template bool regex::matches_printed(std::uint64_t) const;

}  // namespace throng
