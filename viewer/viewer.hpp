#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "throng/engine/simulation.hpp"

namespace throng::view {

/// A request that the model be built anew.
struct restart {
  /// Parameters, `seed` and `steps`. One with no value goes back to its default.
  std::vector<std::pair<std::string, std::optional<std::string>>> changes;
};

/// Thrown in every space once a restart has built the run that is to take this one's place.
struct superseded {};

/// Lets a browser or another program watch and steer a run. Each space has one, and all make each
/// call together. It outlasts the simulations that restarts make.
class viewer {
public:
  struct options {
    std::string model;
    /// True in space 0.
    bool serves;
    std::uint16_t port;
    bool starts_paused;
    /// Why there can be no restart, or else "".
    std::function<std::string(bool is_finished)> objection;
    /// Throws `input_error` for changes that the model would refuse.
    std::function<void(const restart&)> vet = {};
    /// Builds the next run beside this one, in all spaces together. Returns why it could not, or
    /// else "".
    std::function<std::string(const restart&)> build_next = {};
  };

  /// Runs so many steps or, given none, until all is quiet.
  using stepper = std::function<void(std::optional<std::uint64_t> steps)>;

  struct passage {
    /// Whether it has stopped short, after a request to halt.
    bool is_halted = false;
    double seconds_at_rest = 0;
  };

  explicit viewer(options chosen);
  ~viewer();

  /// Only where it serves.
  std::string address() const;

  /// Takes the run to its end in legs, between which it answers clients. May throw `superseded`.
  passage accompany(simulation& run, std::optional<std::uint64_t> last_step, const stepper& advance,
                    const std::stop_token& halt);
  /// Answers clients about a run that has ended, until one quits or a halt is requested. May throw
  /// `superseded`.
  void linger(simulation& run, const std::stop_token& halt);
  /// Must come before the simulation goes.
  void let_go();

private:
  struct parts;
  std::unique_ptr<parts> parts_;
};

}  // namespace throng::view
