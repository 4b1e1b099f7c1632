// error: an unordered container cannot be state
#include <unordered_map>

#include <throng/throng.hpp>

using namespace throng;

struct actor : behavior {
  std::unordered_map<int, int> counts;
  THRONG_STATE(actor, counts)
};

void build(model& m) { m.spawn<actor>(); }
