#include "throng/viewer/server.hpp"

#include <netinet/in.h>
#include <sys/socket.h>

#include "test/viewer/client.hpp"
#include "throng/support/descriptor.hpp"

namespace throng::test {
namespace {

struct echo_server {
  view::server served{0, [](const view::web_request& request) -> view::response {
                        return {request.path == "large" ? std::string(64 << 20, 'x')
                                                        : view::text_of(request.parameters)};
                      }};
  client web{served.address()};
};

detail::descriptor socket_to(const client& web, const std::string& sent) {
  detail::descriptor socket{::socket(AF_INET, SOCK_STREAM, 0)};
  sockaddr_in to{};
  to.sin_family = AF_INET;
  to.sin_port =
      htons(static_cast<std::uint16_t>(std::stoi(web.site.substr(web.site.rfind(':') + 1))));
  to.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  REQUIRE(::connect(socket.number(), reinterpret_cast<sockaddr*>(&to), sizeof to) == 0);
  REQUIRE(socket.write(sent));
  return socket;
}

TEST_CASE_FIXTURE(echo_server, "a request needs the token, and must come from this site") {
  const auto status_of = [&](const std::string& path, const httplib::Headers& headers = {}) {
    return web.http.Get(path, headers)->status;
  };
  CHECK(web.prefix.size() == 34);
  CHECK(status_of(web.prefix) == 200);
  CHECK(status_of(web.prefix, {{"Origin", web.site}}) == 200);
  CHECK(status_of(web.prefix, {{"Host", "localhost:8000"}, {"Origin", "http://localhost:8000"}}) ==
        200);
  CHECK(status_of(web.prefix.substr(0, 33)) == 302);
  CHECK(status_of("/") == 403);
  CHECK(status_of("/api/status") == 403);
  CHECK(status_of(web.prefix.substr(0, 32) + "-/") == 403);
  CHECK(status_of(web.prefix, {{"Host", "localhost.example"}}) == 403);
  CHECK(status_of(web.prefix, {{"Origin", "http://127.0.0.1:1"}}) == 403);
  CHECK(status_of(web.prefix, {{"Origin", "null"}}) == 403);
  CHECK(echo_server{}.web.prefix != web.prefix);
}

TEST_CASE_FIXTURE(echo_server, "requests are bounded, and JSON may come as curl sends it") {
  const auto status_of = [&](const std::string& body) {
    return web.http.Post(web.prefix, body, "application/x-www-form-urlencoded")->status;
  };
  const auto with_text = [](std::size_t size) {
    return json{{"a", std::string(size, 'x')}}.dump();
  };
  CHECK(status_of(with_text(100'000)) == 200);
  CHECK(status_of(with_text(1 << 20)) == 413);
  CHECK(status_of("{\"a\":" + std::string(100'000, '[')) == 400);
  CHECK(status_of("{") == 400);
  json keys;
  for (int nth = 0; nth != 1000; ++nth) keys[std::to_string(nth)] = {{"a", 1}};
  CHECK(status_of(keys.dump()) == 200);
  keys["more"] = 1;
  CHECK(status_of(keys.dump()) == 400);
}

TEST_CASE("clients that stall or vanish hold up neither others nor the end") {
  std::optional<echo_server> site{std::in_place};
  const std::string request = "GET " + site->web.prefix + "large HTTP/1.1\r\nHost: localhost\r\n";
  const auto unfinished = socket_to(site->web, request);
  const auto unread = socket_to(site->web, request + "\r\n");
  socket_to(site->web, request + "\r\n");
  CHECK(site->web.get("x?a=1") == json{{"a", "1"}});
  site.reset();
  char letter = 0;
  while (::recv(unfinished.number(), &letter, 1, MSG_DONTWAIT) == 1) continue;
  CHECK(::recv(unfinished.number(), &letter, 1, MSG_DONTWAIT) == 0);
}

}  // namespace
}  // namespace throng::test
