// error: a behavior with a period needs a timeout(context&) to call
#include <throng/throng.hpp>

using namespace throng;

struct actor : behavior {
  THRONG_STATE(actor)
  static constexpr steps period{1};
};

void build(model& m) { m.spawn<actor>(); }
