#pragma once

#include <cstdint>

#include "throng/actors/bytes.hpp"
#include "throng/actors/schema.hpp"
#include "throng/engine/simulation.hpp"
#include "throng/viewer/json/addresses.hpp"
#include "throng/viewer/json/json.hpp"

namespace throng::view {

/// A `vertex_ref` into `graph` is shown as the address of its vertex.
json json_of(const detail::type_schema& type, detail::byte_reader bytes, graph_blocks graph = {});
json json_of(std::int64_t number);
json json_of(std::uint64_t number);
json json_of(double number);
json json_of(const result_value& value);

/// Fields that are left out are zero or empty. Throws `rejection`, naming the field, for any that
/// does not fit.
detail::byte_buffer bytes_of(const detail::type_schema& type, const json& value,
                             graph_blocks graph = {});

}  // namespace throng::view
