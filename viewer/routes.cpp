#include "throng/viewer/routes.hpp"

#include <algorithm>
#include <chrono>
#include <map>

#include "throng/support/parse_number.hpp"
#include "throng/support/spelling.hpp"
#include "throng/viewer/json/parameters.hpp"
#include "throng/viewer/page_files.hpp"

namespace throng::view {
namespace {

response page_named(std::string_view name) {
  static const std::map<std::string_view, std::string> types{{"html", "text/html; charset=utf-8"},
                                                             {"css", "text/css"},
                                                             {"js", "text/javascript"},
                                                             {"svg", "image/svg+xml"}};
  const auto files = page_files();
  const auto file = std::ranges::find(files, name, &page_file::name);
  if (file == files.end()) throw rejection(rejection::not_found, "there is no such path");
  return {std::string{file->bytes}, types.at(name.substr(name.rfind('.') + 1))};
}

response asking(desk& front, const char* kind, const json& parameters) {
  return front.ask({{"kind", kind}, {"parameters", parameters}})();
}

/// A misspelt key must not pass for one that was left out.
void require_keys_among(const json& asked, const std::vector<std::string>& known) {
  for (const auto& [key, value] : asked.items()) {
    if (std::ranges::count(known, key) != 0) continue;
    throw rejection(rejection::bad_request,
                    fmt::format("unknown key '{}'{}", key, detail::suggestion(key, known)));
  }
}

void control(desk& front, const json& asked) {
  require_keys_among(asked, {"action", "steps", "speed", "parameters", "seed"});
  const std::string action = text_in(asked, "action").value_or("");
  if (action == "pause") return front.pause();
  if (action == "continue") return front.resume();
  if (action == "step")
    return front.step(number_in<std::uint64_t>(asked, "steps", 1, 1'000'000'000).value_or(1));
  if (action == "speed") return front.limit_speed(number_in<double>(asked, "speed", 0.01, 1e9));
  if (action == "quit") return front.quit();
  if (action != "restart") {
    throw rejection(rejection::bad_request,
                    "action: expected pause, continue, step, speed, restart or quit");
  }
  asking(front, "restart", asked);
  front.await_run();
  if (const json notice = front.status()["notice"]; notice.is_string())
    throw rejection(rejection::bad_request, notice.get<std::string>());
}

std::chrono::duration<double> patience_in(const json& asked, double usual) {
  return std::chrono::duration<double>{number_in<double>(asked, "wait", 0, 30).value_or(usual)};
}

json send_message(desk& front, correspondence& mail, const json& asked) {
  require_keys_among(asked, {"to", "type", "fields", "needs_reply", "wait"});
  const auto patience = patience_in(asked, asked.value("needs_reply", json(true)) == true ? 10 : 0);
  const std::uint64_t id = json::parse(asking(front, "message", asked).body);
  return mail.await_reply(id, front.is_running() ? patience : patience.zero());
}

}  // namespace

response route(const web_request& request, desk& front, correspondence& mail) {
  constexpr std::string_view one_message = "api/messages/";
  const auto& [is_post, path, parameters] = request;
  if (path == "api/control" || path == "api/messages") {
    if (!is_post) throw rejection(rejection::bad_request, path + " takes a POST");
    if (path == "api/messages") return {text_of(send_message(front, mail, parameters))};
    control(front, parameters);
    return {text_of(front.status())};
  }
  if (is_post) throw rejection(rejection::not_found, "no such path takes a POST");
  if (path == "api/status") return {text_of(front.status())};
  if (path == "api/series") return {text_of(front.series())};
  if (path == "api/frame") return asking(front, "frame", parameters);
  if (path == "api/actor") return asking(front, "actor", parameters);
  if (path == "api/names") return asking(front, "names", parameters);
  if (path.starts_with(one_message)) {
    const auto id = detail::parse_number<std::uint64_t>(path.substr(one_message.size()));
    return {text_of(mail.await_reply(id.value_or(0), patience_in(parameters, 0)))};
  }
  return page_named(path.empty() ? "index.html" : path);
}

}  // namespace throng::view
