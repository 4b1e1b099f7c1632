#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "throng/spaces/network.hpp"

namespace throng {

enum class transport_kind : std::uint8_t { tls, tcp };

/// What makes a process a member of a job, as PEM text.
struct credentials {
  /// The certificate of the job's own authority.
  std::string authority;
  std::string certificate;
  std::string key;

  /// New ones, which no other job shares.
  static credentials make();
  /// Throws `input_error` if a file is missing or they do not belong together.
  static credentials load(const std::string& directory);
  /// For the owner's eyes only. Throws `input_error` rather than overwrite any.
  void save(const std::string& directory) const;
};

/// How a process finds the others of its job. Space 0 is the coordinator, which admits them.
struct job {
  /// Unset, the coordinator gives out the lowest free number.
  std::optional<unsigned> rank;
  /// The number of spaces; 0 takes the coordinator's word for it.
  unsigned size = 0;
  /// Where the coordinator is. It listens there alone; "" is every interface, and port 0 any port.
  std::string host = "127.0.0.1";
  std::uint16_t port = 0;

  transport_kind transport = transport_kind::tls;
  credentials keys = {};
  /// Names and values that must be the coordinator's too: the model, its parameters, and so on.
  std::vector<std::pair<std::string, std::string>> terms = {};

  /// A peer that has been silent for this long is lost.
  std::chrono::milliseconds deadline = std::chrono::seconds{10};
  /// How long to wait for the whole job to gather.
  std::chrono::milliseconds patience = std::chrono::seconds{120};
  /// Whether the coordinator waits for another in place of a member who is lost before all have
  /// come. Otherwise that ends the job.
  bool replaces_members = false;

  // These may be called from any thread. The last two hold up the links while they run, and must
  // not throw, wait for the network or destroy it.

  /// Tells the coordinator which port it listens on, before anybody can have joined.
  std::function<void(std::uint16_t port)> on_listening = {};
  /// Asked several times a second while the job gathers; a text gives up, for that reason.
  std::function<std::optional<std::string>()> give_up = {};
  /// A line about a process that was turned away, or is to be replaced.
  std::function<void(const std::string& text)> on_refusal = {};
  /// Called as a `lost` event is queued, however busy the space is.
  std::function<void(unsigned peer, const std::string& cause)> on_loss = {};
};

/// Returns once every space is linked to every other. Throws `input_error` if this process is
/// turned away or cannot listen, and `run_error` if the job does not gather.
std::shared_ptr<network> join(const job& wanted);

}  // namespace throng
