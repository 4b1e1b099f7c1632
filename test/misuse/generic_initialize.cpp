// error: are public, and neither overloaded nor templates
#include <throng/throng.hpp>

using namespace throng;

struct bird : agent<plane> {
  THRONG_STATE(bird)

  void initialize(auto& self) { self.kill(); }
};

void build(model& m) { m.agents<bird>(m.continuous<plane>(torus{5, 5}), scattered(1)); }
