#pragma once

#include "throng/actors/context.hpp"

namespace throng::detail {

/// What places, agents and vertices can do just as any actor does.
class common_context : protected context {
public:
  using context::cancel_idle_timeout;
  using context::cancel_timeout;
  using context::defer;
  using context::forward;
  using context::now;
  using context::reply;
  using context::reply_request;
  using context::request;
  using context::seed;
  using context::set_idle_timeout;
  using context::set_timeout;
  using context::shared;
  using context::unwatch;
  using context::watch;

protected:
  common_context(plugger& runtime, seat_id seat) : context(runtime, seat) {}
};

}  // namespace throng::detail
