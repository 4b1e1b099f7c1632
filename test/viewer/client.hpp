#pragma once

#include <cstring>
#include <future>
#include <string>
#include <thread>
#include <vector>

#include <doctest/doctest.h>
#include <httplib.h>
#include <nlohmann/json.hpp>

#include "test/spaces/in_spaces.hpp"
#include "throng/throng.hpp"
#include "throng/viewer/viewer.hpp"

namespace throng::test {

using nlohmann::json;

struct frame {
  template <class T>
  std::vector<T> array(std::size_t layer, const char* name) const {
    const json& place = header.at("layers").at(layer).at(name);
    std::vector<T> values(place[1].get<std::size_t>() / sizeof(T));
    const std::string bytes = arrays.substr(place[0], place[1]);
    std::ranges::copy(bytes, reinterpret_cast<char*>(values.data()));
    return values;
  }

  json header;
  std::string arrays;
};

class client {
public:
  /// As a run prints it.
  explicit client(const std::string& address)
      : site(address.substr(0, address.find('/', 8))),
        prefix(address.substr(site.size())),
        http(site) {}

  /// An error gets the key `status`.
  json get(const std::string& path) { return parsed(http.Get(prefix + "api/" + path)); }
  json post(const std::string& path, const json& body) {
    return parsed(http.Post(prefix + "api/" + path, body.dump(), "application/json"));
  }
  json control(const char* action, json more = json::object()) {
    more["action"] = action;
    return post("control", more);
  }

  frame frame_of(const std::string& query) {
    const httplib::Result got = http.Get(prefix + "api/frame?" + query);
    REQUIRE(got);
    REQUIRE_MESSAGE(got->status == 200, got->body);
    std::uint32_t length = 0;
    std::memcpy(&length, got->body.data(), sizeof length);
    return {json::parse(got->body.substr(4, length)), got->body.substr(4 + length)};
  }

  const std::string site;
  const std::string prefix;
  httplib::Client http;

private:
  static json parsed(const httplib::Result& got) {
    REQUIRE(got);
    json body = json::parse(got->body);
    if (got->status != 200) body["status"] = got->status;
    return body;
  }
};

/// A model that waits at step 0 in this process, on a thread for each space.
class watched {
public:
  explicit watched(const model_function& build, unsigned spaces = 1,
                   const settings& options = {.threads = 2},
                   std::optional<std::uint64_t> last_step = 1'000'000)
      : running_([=, this](const std::stop_token& halt) {
          in_spaces(spaces, options, [&](const settings& ours) {
            simulation run{build, ours};
            view::viewer onlooker(
                {"test", ours.links->rank() == 0, 0, true, [](bool) { return "no"; }});
            if (ours.links->rank() == 0) address_.set_value(onlooker.address());
            const auto advance = [&](auto steps) {
              steps ? run.do_all(*steps) : run.run_until_quiet();
            };
            const std::stop_callback on_halt(halt, [&] { run.stop(); });
            if (!onlooker.accompany(run, last_step, advance, halt).is_halted)
              onlooker.linger(run, halt);
            return true;
          });
        }),
        web(address_.get_future().get()) {}

private:
  std::promise<std::string> address_;
  std::jthread running_;

public:
  client web;
};

}  // namespace throng::test
