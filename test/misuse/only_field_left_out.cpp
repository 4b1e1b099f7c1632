// error: a field is missing from THRONG_STATE
#include <throng/throng.hpp>

using namespace throng;

struct actor : behavior {
  int forgotten = 0;
  THRONG_STATE(actor)
};

void build(model& m) { m.spawn<actor>(); }
