#pragma once

#include <string>

#include "throng/viewer/json/json.hpp"

namespace throng::view {

json json_of_protobuf(const std::string& type_name, const std::string& bytes);
/// Throws `rejection` if the value does not fit.
std::string protobuf_of(const std::string& type_name, const json& value);

}  // namespace throng::view
