#include <openssl/err.h>
#include <openssl/ssl.h>

#include "test/spaces/links/bare_caller.hpp"

namespace throng::test::links {
namespace {

/// A coordinator that waits for one member, and must still get it at the end of the test.
class open_job {
public:
  explicit open_job(transport_kind transport, std::chrono::milliseconds deadline = 20s)
      : wanted(job_of(2, transport, deadline)) {
    wanted.terms = {{"model", "life"}, {"seed", "7"}, {"input", "a"}, {"input", "b"}};
    wanted.on_refusal = refusals_.taker();
    coordinator_ = coordinate(wanted);
  }
  ~open_job() {
    const networks& all = spaces();
    check_linked(*all[0], *all[1]);
  }

  const networks& spaces() {
    if (spaces_.empty()) spaces_ = fill(wanted, std::move(coordinator_));
    return spaces_;
  }

  void check_noted(const char* reason) const {
    const doctest::String note = refusals_.take();
    CHECK(note == Contains("turned away a process at 127.0.0.1:"));
    CHECK(note == Contains(reason));
  }

  /// Changes a member's job, and expects the reason on both sides.
  void check_refused(const auto& change, const char* reason, const char* noted = nullptr) const {
    job other = wanted;
    change(other);
    CHECK_THROWS_WITH_AS(join(other), Contains(reason), input_error);
    check_noted(noted ? noted : reason);
  }

  job wanted;

private:
  notes refusals_;
  joining coordinator_;
  networks spaces_;
};

/// Tries the job's door with no certificate, and returns whether it was told anything.
bool hears_without_certificate(const job& wanted, bool anonymous_cipher) {
  const bare_caller caller{wanted};
  const std::unique_ptr<SSL_CTX, void (*)(SSL_CTX*)> settings{SSL_CTX_new(TLS_client_method()),
                                                              SSL_CTX_free};
  if (anonymous_cipher) {
    SSL_CTX_set_max_proto_version(settings.get(), TLS1_2_VERSION);
    SSL_CTX_set_cipher_list(settings.get(), "aNULL:@SECLEVEL=0");
  }
  const std::unique_ptr<SSL, void (*)(SSL*)> session{SSL_new(settings.get()), SSL_free};
  SSL_set_fd(session.get(), caller.number());
  char byte = 0;
  const bool heard = SSL_connect(session.get()) == 1 && SSL_read(session.get(), &byte, 1) == 1;
  ERR_clear_error();
  return heard;
}

TEST_CASE("a process that disagrees with the job is told the first difference") {
  const open_job open{either_transport()};
  open.check_refused([](job& j) { j.terms[0].second = j.terms[1].second = "ring"; },
                     R"(its model is "ring", but the job's is "life")");
  open.check_refused([](job& j) { j.terms.erase(j.terms.begin() + 1); },
                     R"(its seed is not set, but the job's is "7")");
  open.check_refused([](job& j) { j.terms.emplace_back("width", "\xff"); },
                     "but the job's is not set");
  open.check_refused([](job& j) { j.terms[3].second = "c"; }, R"(its input is "a", "c", but)");
  open.check_refused([](job& j) { j.size = 3; }, "its number of spaces is 3, but the job's is 2");
  open.check_refused([](job& j) { j.rank = 2; }, "its rank is 2, but the job's ranks are 0 to 1");
}

TEST_CASE("another version of the protocol is told both numbers") {
  const open_job open{transport_kind::tcp};
  const bare_caller caller{open.wanted};
  caller.say_hello(99);
  const std::string reason = fmt::format("its protocol version is 99, but the job's is {}",
                                         detail::links::protocol_version);
  CHECK(caller.hears(reason));
  open.check_noted(reason.c_str());
}

TEST_CASE("a rank is given out once") {
  job wanted = job_of(3, either_transport());
  const notes refusals;
  wanted.on_refusal = refusals.taker();
  joining coordinator = coordinate(wanted);
  job rival = wanted;
  rival.rank = 1;
  joining one = join_aside(rival);
  joining other = join_aside(rival);
  CHECK(refusals.take() == Contains("rank 1 is taken"));

  const auto last = join(wanted);
  CHECK(last->rank() == 2);
  check_linked(*last, *coordinator.get());
  CHECK_THROWS_WITH_AS((one.get(), other.get()), Contains("rank 1 is taken"), input_error);
}

TEST_CASE("a latecomer is told that the job is full") {
  open_job open{either_transport()};
  open.spaces();
  open.check_refused([](job&) {}, "the job is full");
}

TEST_CASE("TLS keeps strangers out, and they do no harm to the links that stand") {
  open_job open{transport_kind::tls};
  SUBCASE("while the job gathers") {}
  SUBCASE("during the run") { open.spaces(); }

  open.check_refused([](job& j) { j.keys = credentials::make(); }, "credentials of another job");
  open.check_refused([](job& j) { j.transport = transport_kind::tcp; }, "it uses TLS",
                     "it does not use TLS");
  CHECK_FALSE(hears_without_certificate(open.wanted, false));
  open.check_noted("did not return a certificate");
  CHECK_FALSE(hears_without_certificate(open.wanted, true));
  open.check_noted("no shared cipher");
  bare_caller{open.wanted}.say("GET / HTTP/1.0\r\n\r\n");
  open.check_noted("it does not use TLS");

  // One of these fills a TLS record exactly. The read after it finds nothing, and would take an
  // error left by a stranger for its own.
  for (std::size_t size = 16'370; size < 16'384; ++size) {
    open.spaces()[1]->send(0, std::string(size, 'x'));
    REQUIRE(next(*open.spaces()[0]).kind == event::frame);
  }
}

TEST_CASE("a plain port turns away what is not the protocol, before it takes any memory") {
  const open_job open{transport_kind::tcp};
  open.check_refused([](job& j) { j.transport = transport_kind::tls; }, "it does not use TLS",
                     "it uses TLS");
  bare_caller{open.wanted}.say("\xff\xff\xff\xff");
  open.check_noted("it does not speak Throng's protocol");
  bare_caller{open.wanted}.say_packet("\x07 not Protobuf");
  open.check_noted("it does not speak Throng's protocol");
  bare_caller{open.wanted}.announce_frame(std::uint64_t{1} << 40U);
  open.check_noted("it sent a frame before it was admitted");
}

TEST_CASE("a caller that says nothing is sent away after the deadline") {
  const open_job open{either_transport(), short_deadline};
  CHECK(bare_caller{open.wanted}.hear().empty());
  open.check_noted("it was silent");
}

}  // namespace
}  // namespace throng::test::links
