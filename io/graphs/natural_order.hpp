#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace throng::detail {

/// The rank of each name, from 0. Numbers come first, by value. The rest go by their bytes, except
/// that a run of digits counts as a number: `n2` is before `n10`.
std::vector<std::uint64_t> natural_ranks(std::span<const std::string> names);

}  // namespace throng::detail
