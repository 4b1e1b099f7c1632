// A user's own program, whose steps take as long as a test needs.

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <unistd.h>

#include <throng/throng.hpp>

using namespace throng;

namespace {

struct plan {
  double nap_seconds = 0;
  std::string marks;
  bool fails = false;
  bool quits = false;
  bool crashes = false;
  std::uint64_t hoard_mebibytes = 0;
};

struct napper : behavior {
  THRONG_STATE(napper)
  static constexpr steps period{1};

  void timeout(context& self) const {
    const auto& [nap_seconds, marks, fails, quits, crashes, hoard_mebibytes] = self.shared<plan>();
    if (fails) throw std::runtime_error("as asked");
    if (quits && self.space() == 0) std::_Exit(0);
    if (crashes) std::raise(SIGKILL);
    std::vector<std::string> hoard;
    for (; hoard.size() < hoard_mebibytes;
         std::this_thread::sleep_for(std::chrono::milliseconds{1})) {
      hoard.emplace_back(1 << 20, 'x');
    }
    if (!marks.empty()) std::ofstream{std::filesystem::path{marks} / std::to_string(::getpid())};
    std::this_thread::sleep_for(std::chrono::duration<double>{nap_seconds});
  }
};

struct lookout : behavior {
  THRONG_STATE(lookout)

  void initialize(context& self) const { self.watch(space_address(self.space_count() - 1)); }
  static constexpr auto cases() { return std::tuple{on<down>().ignore()}; }
};

void naps(model& m) {
  m.default_steps(1'000'000);
  const auto nappers = m.parameter<std::uint64_t>("nappers", 1, "actors, each in its own block");
  const std::string note = m.parameter("note", "none", "comes back as a result");
  m.share(
      plan{m.parameter("nap", 0.01, "seconds that each actor takes over a step"),
           m.parameter("marks", "", "a folder where each process that steps leaves its id"),
           m.parameter("fail", false, "throw in step 1"),
           m.parameter("quit", false, "end space 0 with status 0 in step 1"),
           m.parameter("crash", false, "die in step 1"),
           m.parameter<std::uint64_t>("hoard", 0, "mebibytes that each actor holds over a step")});
  if (m.parameter("freeze", false, "suspend each process as it exits")) {
    std::atexit([] { std::raise(SIGSTOP); });
  }
  m.spawn_many<napper>(nappers, per_block{1});
  if (m.parameter("watch", false, "watch the last space")) m.spawn_on<lookout>(0);
  m.result("note", [note]() -> const std::string& { return note; });
}

}  // namespace

int main(int argc, char** argv) {
  ::alarm(60);  // No job outlasts a test that hangs or is killed.
  return run(naps, argc, argv);
}
