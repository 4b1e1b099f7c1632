#pragma once

#include "throng/viewer/correspondence.hpp"
#include "throng/viewer/desk.hpp"
#include "throng/viewer/server.hpp"

namespace throng::view {

/// Answers one request, as docs/gateway.md describes. Throws `rejection`.
response route(const web_request& request, desk& front, correspondence& mail);

}  // namespace throng::view
