// error: this type cannot be state
#include <string_view>

#include <throng/throng.hpp>

using namespace throng;

struct actor : behavior {
  std::string_view name;
  THRONG_STATE(actor, name)
};

void build(model& m) { m.spawn<actor>(); }
