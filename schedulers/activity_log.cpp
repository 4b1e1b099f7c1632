#include "throng/schedulers/activity_log.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "throng/support/memory.hpp"

namespace throng::detail {

activity_log::activity_log(const rules& run) {
  for (const activity kind : run.options.log) kinds_ |= 1U << static_cast<unsigned>(kind);
}

void activity_log::write(activity kind, address actor, std::string_view behavior,
                         std::string_view detail, std::size_t position) {
  const std::string line =
      fmt::format("{} {} {} {}{}{}\n", step_, activity_names.at(static_cast<std::size_t>(kind)),
                  to_string(actor), behavior, detail.empty() ? "" : " ", detail);
  note_allocation(line.size());
  lines_->insert(std::min(position, end()), line);
}

}  // namespace throng::detail
