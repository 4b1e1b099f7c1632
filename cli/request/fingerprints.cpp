#include "throng/cli/request/fingerprints.hpp"

#include <filesystem>
#include <system_error>

#include "throng/cli/system/file_hash.hpp"
#include "throng/engine/arguments.hpp"

namespace throng::cli {
namespace {

constexpr std::uintmax_t most_hashed_bytes = 256 << 20;

}  // namespace

std::vector<input_file> input_hashes(const model_description& model,
                                     std::span<const argument> arguments, large_lists effort) {
  std::vector<input_file> files;
  for (const parameter_description& parameter : model.parameters) {
    const bool is_list = parameter.placeholder == detail::file_list_placeholder;
    if (!is_list && parameter.placeholder != "TEXT") continue;
    const std::string& text = detail::text_in_force(parameter, arguments);
    std::vector<std::string> paths = is_list ? detail::list_items(text) : std::vector{text};
    std::erase_if(paths, [](const std::string& path) {
      std::error_code ignored;
      return !std::filesystem::is_regular_file(path, ignored);
    });
    std::uintmax_t bytes = 0;
    for (const std::string& path : paths) bytes += std::filesystem::file_size(path);
    const bool is_sampled = is_list && effort == large_lists::sample && bytes > most_hashed_bytes;
    for (const std::string& path : paths) {
      const std::string hash = is_sampled ? sampled_hash(path, bytes) : file_hash(path);
      files.push_back({parameter.name, path, hash, is_list, is_sampled});
    }
  }
  return files;
}

}  // namespace throng::cli
