// error: where() names a field of neither the header nor this content
#include <throng/throng.hpp>

using namespace throng;

struct ping {
  THRONG_STATE(ping)
};

struct actor : behavior {
  THRONG_STATE(actor)

  static constexpr auto cases() {
    return std::tuple{on<ping>(where(&point::x, is_equal(1))).ignore()};
  }
};

void build(model& m) { m.spawn<actor>(); }
