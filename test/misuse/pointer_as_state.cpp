// error: a pointer cannot be state
#include <throng/throng.hpp>

using namespace throng;

struct actor : behavior {
  int* count = nullptr;
  THRONG_STATE(actor, count)
};

void build(model& m) { m.spawn<actor>(); }
