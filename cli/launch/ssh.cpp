#include "throng/cli/launch/ssh.hpp"

#include <cstdlib>
#include <filesystem>
#include <sstream>

#include <fmt/format.h>

#include "throng/cli/system/text.hpp"
#include "throng/spaces/links/loopback.hpp"

namespace throng::cli {
namespace {

/// The path that the user sees, where there is one: a link such as /home may lead to different
/// places on different hosts.
std::string working_directory() {
  const char* seen = std::getenv("PWD");
  std::error_code ignored;
  if (seen != nullptr && *seen == '/' && std::filesystem::equivalent(seen, ".", ignored)) {
    return seen;
  }
  return std::filesystem::current_path();
}

}  // namespace

std::vector<std::string> over_ssh(const deployment& where, const std::string& host,
                                  std::span<const std::string> program) {
  std::string script = fmt::format("cd {} && exec", shell_word(working_directory()));
  for (const std::string& word : program) script += ' ' + shell_word(word);

  // ssh waits out several probes, so the spaces, which know more, are first to name a cut link.
  const auto seconds = std::chrono::ceil<std::chrono::seconds>(where.peer_deadline).count();
  std::vector<std::string> command = where.ssh;
  command.insert(command.end(), {"-T", "-o", "BatchMode=yes", "-o", "StrictHostKeyChecking=yes",  //
                                 "-o", fmt::format("ConnectTimeout={}", seconds),                 //
                                 "-o", fmt::format("ServerAliveInterval={}", seconds),            //
                                 "-o", "ServerAliveCountMax=2", "--", host, script});
  return command;
}

std::string address_reached_by_ssh() {
  const char* connection = std::getenv("SSH_CONNECTION");
  std::string client, client_port, server;
  std::istringstream(connection == nullptr ? "" : connection) >> client >> client_port >> server;
  return detail::links::is_loopback(server) ? "" : server;
}

}  // namespace throng::cli
