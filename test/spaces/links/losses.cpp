#include <csignal>
#include <cstdlib>
#include <thread>

#include "test/spaces/links/bare_caller.hpp"
#include "test/support/process.hpp"

namespace throng::test::links {
namespace {

// Not a test: this program runs itself with this case for a space that it can kill or stop.
TEST_CASE("echoing space" * doctest::skip()) {
  const char* port = std::getenv("ECHO_PORT");
  if (port == nullptr) return;
  ::alarm(60);
  job wanted;
  wanted.port = static_cast<std::uint16_t>(std::stoi(port));
  wanted.deadline = 30s;
  if (const std::string keys = std::getenv("ECHO_KEYS"); keys.empty()) {
    wanted.transport = transport_kind::tcp;
  } else {
    wanted.keys = credentials::load(keys);
  }
  const auto space = join(wanted);
  event got;
  while ((got = space->receive()).kind == event::frame) space->send(0, std::move(got.bytes));
  CHECK(got.kind == event::lost);
}

/// Space 0 in this process, and space 1 in a child.
struct two_processes {
  explicit two_processes(std::chrono::milliseconds deadline) {
    job wanted = job_of(2, either_transport(), deadline);
    wanted.on_loss = [note = losses.taker()](unsigned peer, const std::string& cause) {
      note(fmt::format("{}: {}", peer, cause));
    };
    wanted.keys.save(keys.path);
    joining coordinator = coordinate(wanted);
    child.emplace(std::vector<std::string>{
        "/usr/bin/env", fmt::format("ECHO_PORT={}", wanted.port),
        "ECHO_KEYS=" + (wanted.transport == transport_kind::tls ? keys.path.string() : ""),
        std::filesystem::read_symlink("/proc/self/exe"), "--no-skip", "--test-case=echoing space"});
    space = coordinator.get();
    check_echo();
  }

  void check_echo() const {
    space->send(1, "echo");
    CHECK(next(*space).bytes == "echo");
  }
  /// More than the window and the kernel's buffers hold.
  void flood() const { space->send(1, std::string(64 << 20, 'x')); }

  scratch_folder keys;
  notes losses;
  std::optional<process> child;
  std::shared_ptr<network> space;
};

TEST_CASE("a killed peer is lost at once, in the middle of a transfer too") {
  two_processes both{20s};
  both.flood();
  both.child->send(SIGKILL);
  CHECK(seconds_for([&] { CHECK(both.losses.take() == "1: the connection was closed"); }) < 5);
  both.space->throttle();
  CHECK(next(*both.space).kind == event::lost);
}

TEST_CASE("a stopped peer is lost within the deadline, and ends when it wakes") {
  two_processes both{short_deadline};
  both.child->send(SIGSTOP);
  CHECK(seconds_for([&] { CHECK(both.losses.take() == "1: it was silent for 0.5 s"); }) < 2);
  CHECK(next(*both.space).kind == event::lost);
  both.child->send(SIGCONT);
  CHECK(both.child->wait().status == 0);
}

TEST_CASE("a peer that takes nothing holds up the sender until it does") {
  two_processes both{20s};
  both.child->send(SIGSTOP);
  both.flood();
  const auto throttled = std::async(std::launch::async, [&] { both.space->throttle(); });
  CHECK(throttled.wait_for(200ms) == std::future_status::timeout);
  both.child->send(SIGCONT);
  CHECK(next(*both.space).bytes.size() == 64 << 20);
}

TEST_CASE("ending takes no longer than the deadline with a stopped peer and bytes unsent") {
  two_processes both{short_deadline};
  both.child->send(SIGSTOP);
  both.flood();
  CHECK(seconds_for([&] { both.space.reset(); }) < 2);
}

// The child's own deadline is sixty times as long, so it has to keep this space's pace.
TEST_CASE("spaces that receive nothing for several deadlines stay linked, and use no core") {
  const two_processes both{short_deadline};
  const std::clock_t before = std::clock();
  std::this_thread::sleep_for(2 * short_deadline);
  CHECK(std::clock() - before < CLOCKS_PER_SEC / 10);
  both.check_echo();
}

TEST_CASE("a frame may take longer than the deadline") {
  job wanted = job_of(2, transport_kind::tcp, short_deadline);
  joining coordinator = coordinate(wanted);
  const bare_caller slow{wanted};
  slow.become_member();
  const auto space = coordinator.get();
  const std::string frame = "slowly, byte by byte";
  slow.announce_frame(frame.size());
  for (const char byte : frame) {
    std::this_thread::sleep_for(short_deadline / 10);
    slow.say({&byte, 1});
  }
  CHECK(next(*space).bytes == frame);

  slow.announce_frame(~std::uint64_t{0});
  CHECK(next(*space).bytes.starts_with("there is no memory for its frame"));
}

}  // namespace
}  // namespace throng::test::links
