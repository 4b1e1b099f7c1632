// error: initialize, timeout, idle, refused and max_agents are public
#include <throng/throng.hpp>

using namespace throng;

struct bird : agent<plane> {
  THRONG_STATE(bird)

private:
  void initialize(agent_context<plane>& self) { self.kill(); }
};

void build(model& m) { m.agents<bird>(m.continuous<plane>(torus{5, 5}), scattered(1)); }
