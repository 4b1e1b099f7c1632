// `flags`, `config`, `vary` or `hosts`, and then what a user has written there.

#include <ranges>

#include "test/fuzz/target.hpp"
#include "test/fuzz/variables.hpp"
#include "throng/cli/launch/host_file.hpp"
#include "throng/cli/request/command_line.hpp"
#include "throng/cli/request/config_file.hpp"
#include "throng/cli/request/request.hpp"
#include "throng/engine/parameters.hpp"

namespace throng::test {
namespace {

template <class T>
void read_parameter(detail::parameter_table& table, std::string_view name, auto... range) {
  std::optional<T> value;
  table.read(name, "", value, range...);
}

/// Unlike `read_request`, it opens no file that the input names.
void fuzz_arguments(std::vector<argument> given) {
  detail::parameter_table table{cli::make_request(std::move(given)).options.arguments};
  read_parameter<std::int64_t>(table, "ants", within<std::int64_t>{});
  read_parameter<double>(table, "density", within<double>{0, 1});
  read_parameter<extent>(table, "size");
  read_parameter<extents>(table, "box");
  read_parameter<bool>(table, "wraps");
  read_parameter<file_list>(table, "input");
}

std::vector<argument> flags_in(std::string_view line) {
  std::vector<std::string_view> words;
  for (const auto word : std::views::split(line, ' ')) words.emplace_back(word.begin(), word.end());
  return cli::read_flags(words);
}

void fuzz_varied(const argument& given) {
  // A range may rightly have millions of values, which would stall the search.
  const std::uint64_t levels = cli::sweep::count_levels(given);
  if (levels <= 100) expect(cli::sweep::read_varied(given, sweep_variables()).levels == levels);
}

const bool user_settings = add_fuzz_target([](std::string_view input) {
  const std::string_view kind = take_part(input);
  const std::string text{input};
  if (kind == "flags") fuzz_arguments(flags_in(text));
  if (kind == "config") fuzz_arguments(cli::read_config_file(saved_as("config", text)));
  if (kind == "hosts") expect(!cli::read_host_file(saved_as("hosts", text)).empty());
  if (kind == "vary") fuzz_varied({"vary", text, "--vary"});
});

}  // namespace
}  // namespace throng::test
