#pragma once

#include <map>
#include <string>
#include <vector>

#include "throng/actors/type_registry.hpp"
#include "throng/viewer/layers/layer.hpp"

namespace throng::view {

// All spaces make each call together, and get the same answer or `rejection`.

struct description {
  address actor = {};
  /// The JSON of `api/actor`.
  std::string text = {};
  bool has_mailbox = false;
  std::vector<detail::type_id> accepted = {};
  THRONG_STATE(description, actor, text, has_mailbox, accepted)
};

std::map<std::string, address> named_actors(detail::space& home);

/// `asked` has the parameters of `api/actor`.
description describe_actor(detail::model_state& model, const json& asked);

/// Its `type`, `sender` and `fields`.
json json_of_message(const detail::run_header& run, const std::byte* record, graph_blocks graph);

}  // namespace throng::view
