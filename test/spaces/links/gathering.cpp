#include <atomic>
#include <thread>

#include "test/spaces/links/bare_caller.hpp"

namespace throng::test::links {
namespace {

using detail::descriptor;

std::vector<std::string> listening_ends() {
  std::vector<std::string> ends;
  for (const auto& entry : std::filesystem::directory_iterator{"/proc/self/fd"}) {
    const int number = std::stoi(entry.path().filename());
    int listens = 0;
    socklen_t size = sizeof listens;
    ::getsockopt(number, SOL_SOCKET, SO_ACCEPTCONN, &listens, &size);
    if (listens) ends.push_back(detail::links::local_end(descriptor{::dup(number)}).text());
  }
  return ends;
}

/// Holds a port on which nobody listens yet, so that no other test gets it.
descriptor reserve_port(job& wanted) {
  const descriptor listener = detail::links::listen_on({wanted.host, 0});
  wanted.port = detail::links::local_end(listener).port;
  const descriptor caller = detail::links::connect_to({wanted.host, wanted.port});
  return descriptor{::accept(listener.number(), nullptr, nullptr)};
}

void come_and_go(const job& wanted) {
  const bare_caller doomed{wanted};
  doomed.say_hello();
  doomed.hear();
}

TEST_CASE("sixteen spaces are each linked to each, and only the coordinator still listens") {
  job wanted = job_of(16, either_transport());
  const networks spaces = fill(wanted, coordinate(wanted));
  for (unsigned one = 0; one < 16; ++one) {
    for (unsigned other = 0; other < one; ++other) check_linked(*spaces[one], *spaces[other]);
  }
  CHECK(listening_ends() == std::vector{fmt::format("127.0.0.1:{}", wanted.port)});
  CHECK(spaces[3]->name_of(9).ends_with(fmt::format(", process {})", ::getpid())));
}

TEST_CASE("a job may be one space") {
  CHECK(gather(job_of(1, either_transport()))[0]->size() == 1);
}

TEST_CASE("members may start before the coordinator, choose a rank and not know the size") {
  job wanted = job_of(3, either_transport());
  const descriptor reserved = reserve_port(wanted);
  job early = wanted;
  early.rank = 2;
  early.size = 0;
  joining member = join_aside(early);
  std::this_thread::sleep_for(50ms);
  joining coordinator = coordinate(wanted);
  const auto last = join(wanted);
  CHECK(last->rank() == 1);

  const auto space = member.get();
  CHECK(space->rank() == 2);
  CHECK(space->size() == 3);
  check_linked(*space, *coordinator.get());
}

TEST_CASE("patience ends with what is missing") {
  job wanted = job_of(3, transport_kind::tcp);
  wanted.patience = 100ms;
  SUBCASE("the members") {
    CHECK_THROWS_WITH_AS(coordinate(wanted).get(),
                         "the job did not gather: after 0.1 s, still waiting for spaces 1, 2",
                         run_error);
  }
  SUBCASE("the coordinator") {
    const descriptor reserved = reserve_port(wanted);
    const std::string text = fmt::format("cannot reach space 0 at 127.0.0.1:{}", wanted.port);
    CHECK_THROWS_WITH_AS(join(wanted), Contains(text.c_str()), run_error);
  }
}

TEST_CASE("a process that gives up tells the others why") {
  job wanted = job_of(3, transport_kind::tcp);
  const auto interrupted = std::make_shared<std::atomic<bool>>();
  wanted.give_up = [interrupted]() -> std::optional<std::string> {
    if (*interrupted) return "interrupted";
    return std::nullopt;
  };
  joining coordinator = coordinate(wanted);
  const bare_caller member{wanted};
  member.say_hello();
  member.hear();
  *interrupted = true;

  CHECK_THROWS_WITH_AS(coordinator.get(), "the job did not gather: interrupted", run_error);
  CHECK(member.hears("interrupted"));
}

TEST_CASE("a member that dies before the mesh stands ends the gathering for all") {
  job wanted = job_of(3, transport_kind::tcp);
  joining coordinator = coordinate(wanted);
  joining survivor;
  {
    const bare_caller doomed{wanted};
    doomed.say_hello();
    doomed.hear();
    survivor = join_aside(wanted);
    const std::string told_to_listen{"\0\0\0\2\x18\1", 6};
    REQUIRE(doomed.hears(told_to_listen));
  }
  CHECK_THROWS_WITH_AS(coordinator.get(), Contains("lost space 1"), run_error);
  CHECK_THROWS_WITH_AS(survivor.get(), Contains("it gave up: lost space 1"), run_error);
}

TEST_CASE("a member that dies before all have come is replaced only if the job says so") {
  job wanted = job_of(3, transport_kind::tcp);
  const notes heard;
  wanted.on_refusal = heard.taker();
  SUBCASE("by default") {
    joining coordinator = coordinate(wanted);
    come_and_go(wanted);
    CHECK_THROWS_WITH_AS(coordinator.get(), Contains("lost space 1"), run_error);
  }
  SUBCASE("time and again") {
    wanted.replaces_members = true;
    joining coordinator = coordinate(wanted);
    for (int deaths = 0; deaths != 3; ++deaths) {
      come_and_go(wanted);
      CHECK(heard.take() == Contains("lost space 1"));
    }
    const networks spaces = fill(wanted, std::move(coordinator));
    check_linked(*spaces[0], *spaces[1]);
    check_linked(*spaces[1], *spaces[2]);
  }
}

TEST_CASE("a coordinator that never answers holds a member for one deadline, and no core") {
  job wanted = job_of(2, either_transport(), short_deadline);
  const descriptor mute = detail::links::listen_on({wanted.host, 0});
  wanted.port = detail::links::local_end(mute).port;
  const std::clock_t before = std::clock();
  CHECK_THROWS_WITH_AS(join(wanted), Contains("it was silent for 0.5 s"), run_error);
  CHECK(std::clock() - before < CLOCKS_PER_SEC / 4);
}

TEST_CASE("a job that cannot work is refused at once") {
  job wanted = job_of(2, transport_kind::tcp);
  CHECK_THROWS_WITH_AS(join(wanted), Contains("the coordinator's port"), input_error);
  wanted.rank = 0;
  const descriptor taken = detail::links::listen_on({wanted.host, 0});
  wanted.port = detail::links::local_end(taken).port;
  CHECK_THROWS_WITH_AS(join(wanted), Contains("Address already in use"), input_error);
  wanted.terms = {{"text", std::string(1 << 20, 'x')}};
  CHECK_THROWS_WITH_AS(join(wanted), Contains("terms are over"), input_error);
  wanted.deadline = 0ms;
  CHECK_THROWS_WITH_AS(join(wanted), Contains("deadline"), input_error);
  wanted.size = 0;
  CHECK_THROWS_WITH_AS(join(wanted), Contains("the number of spaces"), input_error);
}

}  // namespace
}  // namespace throng::test::links
