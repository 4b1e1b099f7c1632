#include "throng/cli/request/request.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

#include <fmt/format.h>

#include "throng/cli/request/command_line.hpp"
#include "throng/cli/request/config_file.hpp"
#include "throng/cli/request/flags.hpp"
#include "throng/cli/request/objector.hpp"
#include "throng/cli/request/values.hpp"

namespace throng::cli {
namespace {

void assign(request& asked, const argument& given) {
  const flag* row = find_flag(given.name);
  if (row == nullptr) {
    asked.options.arguments.push_back(given);
  } else if (row->set == nullptr) {
    throw input_error(fmt::format("{}: only for the command line", given.origin));
  } else {
    row->set(asked, given);
  }
}

}  // namespace

request read_request(std::span<const std::string_view> words) {
  return request_of(read_flags(words));
}

request request_of(std::span<const argument> typed) {
  std::vector<argument> given;
  for (const argument& each : typed) {
    if (each.name != "config") continue;
    std::ranges::move(read_config_file(to_name(each)), std::back_inserter(given));
  }
  std::ranges::copy_if(typed, std::back_inserter(given),
                       [](const argument& each) { return each.name != "config"; });
  return make_request(std::move(given));
}

request make_request(std::vector<argument> given) {
  request asked;
  for (const argument& each : given) assign(asked, each);
  check_deployment(asked.where, given);
  objector::to_typed(given)({"paused", "view-port"}, !asked.view, "needs --view");
  asked.given = std::move(given);
  return asked;
}

request with_clock_of(const named_model& model, request asked) {
  if (last_named(asked.given, "clock") == nullptr) asked.options.clock = model.clock;
  return asked;
}

}  // namespace throng::cli
