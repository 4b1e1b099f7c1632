#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <map>
#include <mutex>

#include "throng/viewer/layers/layer.hpp"

namespace throng::view {

/// Messages from outside the run, and their replies. Those come to space 0.
class correspondence {
public:
  /// For a run that has just been built.
  void listen_to(detail::model_state& model);

  /// All spaces call this together. `asked` is the body of `api/messages`. Returns the id.
  std::uint64_t send(detail::model_state& model, const json& asked);

  // For space 0, on any thread.

  /// `{"id": ..., "reply": ...}`. Throws `rejection` for an id that is not kept.
  json await_reply(std::uint64_t id, std::chrono::duration<double> patience);
  /// The run is over, so a message that has had no reply gets a `no_reply`.
  void give_up();
  /// Ends all waiting, now and later.
  void close();

private:
  std::mutex mutex_;
  std::condition_variable replied_;
  std::uint64_t last_id_ = 0;
  std::map<std::uint64_t, json> replies_;
  bool is_closed_ = false;
};

}  // namespace throng::view
