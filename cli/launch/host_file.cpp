#include "throng/cli/launch/host_file.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "throng/io/text/text_lines.hpp"
#include "throng/io/text/text_scan.hpp"
#include "throng/io/text/whole_file.hpp"
#include "throng/schedulers/settings.hpp"
#include "throng/support/errors.hpp"

namespace throng::cli {
namespace {

using detail::text_lines;

/// ssh hands names on to a shell in a `ProxyCommand`, so none may hold what a shell would act on.
bool is_name_character(char c) {
  return detail::is_letter(c) || detail::is_digit(c) ||
         std::string_view("._-@:%").find(c) != std::string_view::npos;
}

std::string_view take_host(std::string_view& rest, const text_lines& at) {
  const std::string_view host{rest.begin(), std::ranges::find_if(rest, detail::is_blank)};
  rest.remove_prefix(host.size());
  const std::string_view machine = machine_of(host);
  const std::string shown = detail::quoted(host);
  if (host.starts_with('-') || machine.starts_with('-')) {
    at.fail(shown + " starts with '-', and ssh would take it for an option");
  }
  if (machine.empty() || !std::ranges::all_of(host, is_name_character)) {
    at.fail(shown + " is not a host; expected HOST or USER@HOST");
  }
  // MPICH means a count by HOST:N, and most other programs a port.
  if (std::ranges::count(machine, ':') == 1) {
    at.fail(shown + " is ambiguous; write a count as 'HOST slots=N', and a port in --ssh");
  }
  return host;
}

/// Reads what follows the host. Open MPI's upper limit has no bearing here.
std::size_t slots_in(std::string_view rest, const text_lines& at) {
  std::int32_t slots = 1;
  while (!(rest = detail::trimmed(rest)).empty()) {
    const std::string shown = detail::quoted(rest);
    const bool is_limit = detail::take(rest, "max_") || detail::take(rest, "max-");
    const bool has_key = detail::take(rest, "slots") && detail::take(rest, "=");
    const std::int32_t count = has_key ? detail::take_integer(rest).value_or(0) : 0;
    if (count < 1) at.fail("expected one host and at most 'slots=N', from 1 up, not " + shown);
    if (!is_limit) slots = count;
  }
  return static_cast<std::size_t>(slots);
}

}  // namespace

std::vector<std::string> read_host_file(const std::string& path) {
  constexpr std::size_t max_bytes = 1 << 20;
  const std::string text = detail::read_file(path, max_bytes);
  std::vector<std::string> hosts;
  for (text_lines lines(text, path); lines.next();) {
    std::string_view rest = lines.line().substr(0, lines.line().find('#'));
    if (rest.empty()) continue;
    const std::string host(take_host(rest, lines));
    const std::size_t slots = slots_in(rest, lines);
    if (hosts.size() + slots > settings::max_spaces) {
      lines.fail(fmt::format("a job has at most {} spaces", settings::max_spaces));
    }
    hosts.insert(hosts.end(), slots, host);
  }
  if (hosts.empty()) throw input_error(fmt::format("{}: it lists no host", path));
  return hosts;
}

std::string_view machine_of(std::string_view destination) {
  const std::size_t at = destination.rfind('@');
  return at == std::string_view::npos ? destination : destination.substr(at + 1);
}

}  // namespace throng::cli
