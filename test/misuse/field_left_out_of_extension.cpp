// error: a field is missing from THRONG_EXTENDS
#include <throng/throng.hpp>

using namespace throng;

struct base : behavior {
  int kept = 0;
  THRONG_STATE(base, kept)
};

struct actor : base {
  int added = 0;
  int forgotten = 0;
  THRONG_EXTENDS(actor, base, added)
};

void build(model& m) { m.spawn<actor>(); }
