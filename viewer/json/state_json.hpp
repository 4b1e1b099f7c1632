#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "throng/actors/address.hpp"
#include "throng/actors/bytes.hpp"
#include "throng/actors/schema.hpp"
#include "throng/engine/simulation.hpp"
#include "throng/viewer/json/json.hpp"

namespace throng::view {

json json_of(const detail::type_schema& type, detail::byte_reader bytes);
json json_of(std::int64_t number);
json json_of(std::uint64_t number);
json json_of(double number);
json json_of(const result_value& value);

/// Fields that are left out are zero or empty. Throws `rejection`, naming the field, for any that
/// does not fit.
detail::byte_buffer bytes_of(const detail::type_schema& type, const json& value);

/// From the text that `to_string` gives, or from its bits in decimal.
std::optional<address> address_in(std::string_view text);

}  // namespace throng::view
