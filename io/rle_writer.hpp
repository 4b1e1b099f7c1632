#pragma once

#include <string>

#include "throng/io/bit_image.hpp"
#include "throng/io/life_rule.hpp"

namespace throng {

/// Saves the whole board with its rule and torus, so that reading and centering it gives the same
/// board. Throws std::runtime_error with the path and the cause.
void write_rle(const std::string& path, const bit_image& board, life_rule rule);

}  // namespace throng
