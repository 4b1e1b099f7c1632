#pragma once

#include <span>
#include <string>
#include <vector>

#include "throng/engine/description.hpp"
#include "throng/schedulers/settings.hpp"

namespace throng::cli {

struct input_file {
  std::string parameter;
  std::string path;
  std::string hash;
  bool is_listed = false;
  /// Whether the hash covers only the size and some stretches.
  bool is_sampled = false;
};

/// A list of files may be so large that hashing it takes as long as the run does.
enum class large_lists { hash_whole, sample };

/// Only the model knows which of its texts are paths, so any that names a file is taken for one.
std::vector<input_file> input_hashes(const model_description& model,
                                     std::span<const argument> arguments,
                                     large_lists effort = large_lists::hash_whole);

}  // namespace throng::cli
