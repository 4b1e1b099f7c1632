#pragma once

#include <stdexcept>
#include <string>

namespace throng {

/// What was asked for cannot be run: a bad flag, file or parameter, or a model too large.
class input_error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// The model asks for more memory or threads than it can have. No watcher can take this.
class resource_error : public input_error {
public:
  using input_error::input_error;
};

/// The run broke down; the text names the step, the actor, its behavior and the cause.
class run_error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

namespace detail {

/// For a block that catches what a handler threw. A lack of resources is thrown on.
std::string cause_of_failure();

}  // namespace detail
}  // namespace throng
