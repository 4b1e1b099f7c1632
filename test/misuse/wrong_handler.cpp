// error: a handler is a member function (context&, const message<Content>&)
#include <throng/throng.hpp>

using namespace throng;

struct ping {
  THRONG_STATE(ping)
};

struct actor : behavior {
  THRONG_STATE(actor)

  void take(context&, const ping&) {}
  static constexpr auto cases() { return std::tuple{on<ping>().then<&actor::take>()}; }
};

void build(model& m) { m.spawn<actor>(); }
