#include "throng/viewer/correspondence.hpp"

#include "throng/support/spelling.hpp"
#include "throng/viewer/inspection.hpp"
#include "throng/viewer/json/parameters.hpp"
#include "throng/viewer/json/state_json.hpp"

namespace throng::view {
namespace {

constexpr std::size_t most_kept = 1000;
/// Far above the ids of what the space's own services send.
constexpr std::uint64_t first_serial = std::uint64_t{1} << 62;

/// Of several types of that name, the one that the receiver has a case for.
const detail::state_type& type_named(const std::string& name, const description& receiver) {
  std::vector<std::string> names;
  for (const detail::type_id id : receiver.accepted) {
    const detail::state_type& type = *detail::type_with_id(id);
    if (names.emplace_back(type.name()) == name) return type;
  }
  const std::vector<const detail::state_type*> others = detail::types_named(name, false);
  if (others.size() == 1) return *others.front();
  throw rejection(
      rejection::bad_request,
      others.empty()
          ? fmt::format("there is no message '{}'{}", name, detail::suggestion(name, names))
          : fmt::format("several messages are called '{}', and the actor takes none", name));
}

description receiver_in(detail::model_state& model, const json& asked) {
  const std::optional<std::string> to = text_in(asked, "to");
  if (!to) throw rejection(rejection::bad_request, "to: expected a name or an address");
  const bool is_address = address_in(*to) && !named_actors(model.home).contains(*to);
  description receiver = describe_actor(model, {{is_address ? "address" : "name", *to}});
  if (!receiver.has_mailbox) throw rejection(rejection::bad_request, *to + " has no mailbox");
  return receiver;
}

}  // namespace

void correspondence::listen_to(detail::model_state& model) {
  const graph_blocks graph = only_graph_of(model);
  model.home.listen_outside([this, graph](const detail::run_header& run, const std::byte* record) {
    header read;
    detail::read_header(read, run, record);
    const std::scoped_lock guard(mutex_);
    const auto asked = replies_.find(read.in_reply_to.serial - first_serial);
    if (asked == replies_.end() || !asked->second.is_null()) return;
    asked->second = json_of_message(run, record, graph);
    replied_.notify_all();
  });
}

std::uint64_t correspondence::send(detail::model_state& model, const json& asked) {
  const description receiver = receiver_in(model, asked);
  const detail::state_type& type = type_named(text_in(asked, "type").value_or(""), receiver);
  const detail::byte_buffer content =
      bytes_of(type.schema(), asked.value("fields", json()), only_graph_of(model));
  const json needs_reply = asked.value("needs_reply", json(true));
  if (!needs_reply.is_boolean())
    throw rejection(rejection::bad_request, "needs_reply: expected true or false");

  const std::scoped_lock guard(mutex_);
  replies_.emplace(++last_id_, json());
  if (replies_.size() > most_kept) replies_.erase(replies_.begin());
  model.home.post_from_outside(receiver.actor, type, content.view(), needs_reply == true,
                               first_serial + last_id_);
  return last_id_;
}

json correspondence::await_reply(std::uint64_t id, std::chrono::duration<double> patience) {
  std::unique_lock lock(mutex_);
  replied_.wait_for(lock, patience, [&] {
    return is_closed_ || !replies_.contains(id) || !replies_[id].is_null();
  });
  if (!replies_.contains(id))
    throw rejection(rejection::not_found, fmt::format("no message {} is kept", id));
  return {{"id", id}, {"reply", replies_[id]}};
}

void correspondence::give_up() {
  const std::scoped_lock guard(mutex_);
  for (auto& [id, reply] : replies_) {
    if (!reply.is_null()) continue;
    reply = {{"type", "no_reply"},
             {"sender", to_string(address{})},
             {"fields", {{"receiver_died", true}}}};
  }
  replied_.notify_all();
}

void correspondence::close() {
  const std::scoped_lock guard(mutex_);
  is_closed_ = true;
  replied_.notify_all();
}

}  // namespace throng::view
