#pragma once

#include <map>
#include <set>
#include <string>

#include "throng/actors/context.hpp"
#include "throng/spaces/services/requests.hpp"

// What all spaces share is dealt out by its key to a few keepers. A space's own service only passes
// a request on to the same service in the keeper's block.

namespace throng::detail {

address keeper_of(const std::string& key);

/// Returns whether the request was for another keeper, and has been passed on.
template <class Request>
bool passes_on(context& self, const message<Request>& mail, const std::string& key) {
  if (block_of(self.address()) < first_space_block) return false;
  self.forward(keeper_of(key), mail);
  return true;
}

template <class Request>
void confirm(context& self, const message<Request>& mail) {
  if (mail.needs_reply) self.reply(mail, services::done{});
}

/// The keys that each actor has at a keeper, which watches it for as long as it has any.
struct holdings {
  std::map<address, std::set<std::string>> keys;
  THRONG_STATE(holdings, keys)

  void add(context& self, address actor, const std::string& key);
  void remove(context& self, address actor, const std::string& key);
  std::set<std::string> take_all(address deceased);
};

}  // namespace throng::detail
