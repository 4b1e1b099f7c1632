#include <array>
#include <memory>

#include <wordexp.h>

#include "throng/cli/request/flags.hpp"
#include "throng/cli/request/values.hpp"

namespace throng::cli {
namespace {

constexpr std::array<std::string_view, 2> transport_names{"tls", "tcp"};

unsigned to_space_count(const argument& given, unsigned least, unsigned most) {
  return static_cast<unsigned>(to_count(given, least, most));
}

std::chrono::milliseconds to_duration(const argument& given) {
  return std::chrono::round<std::chrono::milliseconds>(
      std::chrono::duration<double>(to_real(given, 0.1, 86'400)));
}

endpoint to_endpoint(const argument& given) {
  const std::size_t colon = given.value.rfind(':');
  std::string host = given.value.substr(0, colon);
  const bool is_bracketed = host.starts_with('[') && host.ends_with(']');
  if (is_bracketed) host = host.substr(1, host.size() - 2);
  if (colon == std::string::npos || host.empty() ||
      (!is_bracketed && host.find(':') != std::string::npos)) {
    reject(given, "HOST:PORT or [IPV6]:PORT");
  }
  const argument port{given.name, given.value.substr(colon + 1), given.origin + ": the port"};
  return {host, static_cast<std::uint16_t>(to_count(port, 1, 65'535))};
}

std::string to_interface(const argument& given) {
  if (std::ranges::count(given.value, ':') == 1) reject(given, "a host without a port");
  return to_name(given);
}

/// Splits the text as a shell would, and runs nothing.
std::vector<std::string> to_command(const argument& given) {
  wordexp_t split{};
  if (::wordexp(given.value.c_str(), &split, WRDE_NOCMD) != 0) {
    reject(given, "one command, with its quotes closed");
  }
  const std::unique_ptr<wordexp_t, decltype(&::wordfree)> owner(&split, ::wordfree);
  std::vector<std::string> words(split.we_wordv, split.we_wordv + split.we_wordc);
  if (words.empty() || words[0].starts_with('-')) reject(given, "a command such as 'ssh -p 2222'");
  return words;
}

constexpr flag table[] = {
    {"spaces", "N", "start N processes on this machine; with --coordinator, the size of the job",
     [](request& r, const argument& a) {
       r.where.spaces = to_space_count(a, 1, settings::max_spaces);
     }},
    {"hosts", "FILE", "start a process on each listed host, over ssh",
     [](request& r, const argument& a) { r.where.hosts = to_name(a); }},
    {"ssh", "COMMAND", "how to reach those hosts, with any options (default: ssh)",
     [](request& r, const argument& a) { r.where.ssh = to_command(a); }},
    {"job-dir", "DIR", "under mpirun or srun: a private folder that all hosts share",
     [](request& r, const argument& a) { r.where.job_dir = to_name(a); }},
    {"listen", "HOST", "with --hosts or --job-dir: the address of space 0 that the others dial",
     [](request& r, const argument& a) { r.where.listen = to_interface(a); }},
    {"coordinator", "HOST:PORT", "started by hand: where space 0 listens",
     [](request& r, const argument& a) { r.where.coordinator = to_endpoint(a); }},
    {"credentials", "DIR", "started by hand: what the command 'credentials DIR' made",
     [](request& r, const argument& a) { r.where.credentials_dir = to_name(a); }},
    {"rank", "N",
     "started by hand: this space's number, 0 for the coordinator (default: any other)",
     [](request& r, const argument& a) {
       r.where.rank = to_space_count(a, 0, settings::max_spaces - 1);
     }},
    {"transport", "KIND", "tls, or tcp, which neither encrypts nor checks peers (default: tls)",
     [](request& r, const argument& a) {
       r.where.transport = static_cast<transport_kind>(to_choice(a, transport_names));
     }},
    {"peer-deadline", "SECONDS", "a space that is silent for this long is lost (default: 10)",
     [](request& r, const argument& a) { r.where.peer_deadline = to_duration(a); }},
    {"join-deadline", "SECONDS", "how long to wait for all spaces to join (default: 120)",
     [](request& r, const argument& a) { r.where.join_deadline = to_duration(a); }},
    {"max-rollbacks", "N", "how often a launcher may go back to a checkpoint (default: 3)",
     [](request& r, const argument& a) { r.max_rollbacks = to_count(a); }},
};

}  // namespace

std::span<const flag> launch_flags() { return table; }

}  // namespace throng::cli
