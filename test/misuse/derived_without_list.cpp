// error: give it THRONG_EXTENDS(type, base, ...)
#include <throng/throng.hpp>

using namespace throng;

struct base : behavior {
  int kept = 0;
  THRONG_STATE(base, kept)
};

struct actor : base {
  int forgotten = 0;
};

void build(model& m) { m.spawn<actor>(); }
