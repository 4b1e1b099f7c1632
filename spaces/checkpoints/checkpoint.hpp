#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "throng/actors/bytes.hpp"
#include "throng/actors/schema.hpp"
#include "throng/schedulers/settings.hpp"

namespace throng {

/// What a program keeps in a checkpoint for itself, such as how far its output has come.
using checkpoint_notes = std::map<std::string, std::string>;

struct checkpoint_options {
  checkpoint_notes notes = {};
  /// Whether another run's checkpoints may be replaced, once this one is safe.
  bool overwrite = false;
};

/// The checkpoint that a simulation resumes from.
struct checkpoint_info {
  std::string path;
  std::uint64_t step = 0;
  checkpoint_notes notes = {};
  /// Whether an argument changes a parameter, which makes this another run than the saved one.
  bool is_branch = false;
  /// What is wrong with each newer one.
  std::vector<std::string> passed_over = {};
};

namespace detail {

/// A value that the model function remembers.
struct memory {
  std::string name;
  schema_writer::part type;
  std::function<void(byte_buffer&)> save;
  std::function<void(byte_reader&)> load;
};

/// The model function's part in a checkpoint.
struct script_state {
  const std::vector<memory>& memories;
  /// In their usual spelling, since they are compared as text.
  std::vector<argument> arguments;
  /// Of the parameters that no argument names.
  std::vector<argument> defaults;
};

}  // namespace detail
}  // namespace throng
