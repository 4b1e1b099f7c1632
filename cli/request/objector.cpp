#include "throng/cli/request/objector.hpp"

#include <functional>

#include <fmt/format.h>

#include "throng/engine/arguments.hpp"
#include "throng/support/errors.hpp"

namespace throng::cli {

bool is_typed(const argument& given) { return given.origin == "--" + given.name; }

objector objector::to_typed(std::span<const argument> given) {
  objector made(given);
  std::erase_if(made.given_, std::not_fn(is_typed));
  return made;
}

void objector::operator()(std::initializer_list<std::string_view> flags, bool applies,
                          std::string_view cause) const {
  if (!applies) return;
  for (const std::string_view flag : flags) {
    if (const argument* written = detail::last_named(given_, flag)) {
      throw input_error(fmt::format("{}: {}", written->origin, cause));
    }
  }
}

}  // namespace throng::cli
