// error: decomposes into 2 elements
#include <throng/throng.hpp>

using namespace throng;

struct actor : behavior {
  int kept = 0;
  int forgotten = 0;
  THRONG_STATE(actor, kept)
};

void build(model& m) { m.spawn<actor>(); }
