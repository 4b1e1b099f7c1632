#include "throng/cli/plan/sample_report.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

#include "throng/cli/system/child.hpp"
#include "throng/io/text/text_scan.hpp"
#include "throng/schedulers/thread_limits.hpp"

namespace throng::cli::planning {

std::optional<sample> read_sample(const process_end& end, const trial& asked) {
  // The model may have printed something of its own, before the report or after it.
  const std::size_t last_key = end.out.rfind(R"(,"per_space":[)");
  if (end.status != 0 || last_key == std::string::npos) return std::nullopt;
  const std::size_t start = std::min(end.out.rfind(R"({"model":)", last_key), last_key);
  const std::string line = end.out.substr(start, end.out.find('\n', start) - start);
  const auto report = nlohmann::ordered_json::parse(line, nullptr, false);
  if (report.is_discarded()) return std::nullopt;

  sample taken{.asked = asked,
               .steps = report.at("steps"),
               .threads = report.at("threads"),
               .spaces = report.at("spaces"),
               .cores = detail::usable_cores(),
               .actors = report.at("actors"),
               .messages = report.at("messages"),
               .peak_bytes = report.at("peak_rss_bytes"),
               .setup_seconds = report.at("seconds").at("setup"),
               .run_seconds = report.at("seconds").at("run"),
               .wall_seconds = end.seconds};
  for (const auto& space : report.at("per_space")) {
    taken.blocks += space.at("blocks").get<double>();
    taken.bytes_sent = std::max(taken.bytes_sent, space.at("bytes_sent").get<double>());
  }
  return taken;
}

failure read_failure(const process_end& end) {
  const int status = end.status.value();
  std::string_view complaint = detail::trimmed(end.err);
  complaint.remove_prefix(complaint.rfind('\n') + 1);
  const std::size_t after_program = complaint.find(": ");
  const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  if ((code == run_failed || code == bad_input) && after_program != complaint.npos) {
    return {static_cast<exit_status>(code), std::string(complaint.substr(after_program + 2))};
  }
  return {run_failed, fmt::format("its process {}, without a report{}{}", ending_of(status),
                                  complaint.empty() ? "" : ": ", complaint)};
}

}  // namespace throng::cli::planning
