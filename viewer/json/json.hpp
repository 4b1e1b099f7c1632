#pragma once

#include <functional>
#include <stdexcept>
#include <string>

#include <nlohmann/json.hpp>

namespace throng::view {

using json = nlohmann::ordered_json;

/// A model's text may be any bytes, but JSON must be UTF-8.
inline std::string text_of(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

/// Why a request is not met. The run goes on.
class rejection : public std::runtime_error {
public:
  enum status_type {
    bad_request = 400,
    forbidden = 403,
    not_found = 404,
    conflict = 409,
    too_large = 413,
    unavailable = 503
  };

  rejection(status_type code, const std::string& cause) : std::runtime_error(cause), status(code) {}

  status_type status;
};

struct response {
  std::string body;
  std::string type = "application/json";
};

/// What is left to do of an answer once the run has gone on.
using answer = std::function<response()>;

}  // namespace throng::view
