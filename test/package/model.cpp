#include <throng/throng.hpp>

using namespace throng;

struct ping {
  std::string word;
  THRONG_STATE(ping, word)
};

struct player : behavior {
  int hits = 0;
  THRONG_STATE(player, hits)

  void hit(context& self, const message<ping>& ball) {
    ++hits;
    self.send(self.address(), ball.content);
  }

  static auto cases() {
    return std::tuple{on<ping>(where(&ping::word, regex("p[io]ng"))).then<&player::hit>()};
  }
};

void rally(model& m) {
  m.send(m.spawn<player>(), ping{"pong"});
  m.result("hits", [players = m.actors<player>()] { return players.sum(&player::hits); });
}

int main(int argc, char** argv) { return run(rally, argc, argv); }
