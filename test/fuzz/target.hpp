#pragma once

#include <source_location>
#include <string>
#include <string_view>

#include "throng/support/errors.hpp"

namespace throng::test {

/// Gives any bytes to some parsers. It may return or throw input_error; all else is a find.
using fuzz_target = void (*)(std::string_view input);

/// Lists the target under the name of the file that calls this, which is also that of its seeds.
bool add_fuzz_target(fuzz_target target,
                     std::source_location caller = std::source_location::current());

/// The one that THRONG_FUZZ_TARGET names.
fuzz_target chosen_fuzz_target();

/// Removes and returns what stands before the next line `===`, or else all.
std::string_view take_part(std::string_view& input);

/// The path of a scratch file that now holds the bytes.
std::string saved_as(std::string_view name, std::string_view bytes);

/// For what must be true of any result.
void expect(bool holds, std::source_location caller = std::source_location::current());

}  // namespace throng::test
