#include "job_fixtures.hpp"

#include <algorithm>
#include <chrono>
#include <fstream>
#include <sstream>
#include <thread>

#include <arpa/inet.h>
#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "throng/support/descriptor.hpp"

namespace throng::cli::test {

bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 1500; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
  }
  return false;
}

std::string free_endpoint() {
  const detail::descriptor probe{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  REQUIRE(::bind(probe.number(), reinterpret_cast<sockaddr*>(&address), size) == 0);
  REQUIRE(::getsockname(probe.number(), reinterpret_cast<sockaddr*>(&address), &size) == 0);
  return "127.0.0.1:" + std::to_string(ntohs(address.sin_port));
}

void check_small_life(const process_result& result, int spaces) {
  static const nlohmann::json alone = run_for_json(small_life);
  REQUIRE_MESSAGE(result.status == 0, result.err);
  const auto run = nlohmann::json::parse(result.out);
  CHECK(run.at("spaces") == spaces);
  CHECK(run.at("digest") == alone.at("digest"));
}

words nap_job::command(const words& flags) const {
  return words{THRONG_NAPPER, "--nappers", std::to_string(spaces_), "--marks", marks_.path()} +
         flags;
}

std::vector<pid_t> nap_job::await_spaces() const {
  REQUIRE(eventually([this] { return marks_.names().size() == spaces_; }));
  std::vector<pid_t> ids;
  for (const std::string& name : marks_.names()) ids.push_back(std::stoi(name));
  std::ranges::sort(ids);
  // Ids count upwards, and start again at a limit.
  const auto wrap =
      std::ranges::adjacent_find(ids, [](pid_t a, pid_t b) { return b - a > 16'000; });
  if (wrap != ids.end()) std::ranges::rotate(ids, wrap + 1);
  return ids;
}

std::vector<pid_t> processes_that_name(const scratch_folder& folder) {
  std::vector<pid_t> ids;
  for (const std::filesystem::path& entry : std::filesystem::directory_iterator("/proc")) {
    std::ostringstream command_line;
    command_line << std::ifstream(entry / "cmdline").rdbuf();
    if (command_line.str().find(folder.path()) == std::string::npos) continue;
    ids.push_back(std::stoi(entry.filename()));
  }
  return ids;
}

}  // namespace throng::cli::test
