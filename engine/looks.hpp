#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>

#include "throng/actors/point.hpp"
#include "throng/actors/schema.hpp"
#include "throng/io/picture.hpp"

// What a model has said about how its actors look.
namespace throng::detail {

/// Tells one type of behavior, place, agent or vertex from all others.
using type_key = type_schema (*)();

/// `position` is of the actor's own type of position, if it is a place or an agent.
using color_rule = std::function<color(const void* actor, const void* position, std::uint64_t id)>;
/// Gets the vertices of one block.
using position_rule =
    std::function<vec2(const void* vertices, std::size_t count, std::size_t index)>;

struct looks {
  std::map<type_key, color_rule> colors;
  std::map<type_key, position_rule> positions;
};

}  // namespace throng::detail
