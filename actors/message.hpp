#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "throng/actors/address.hpp"
#include "throng/actors/state.hpp"
#include "throng/actors/state_type.hpp"

namespace throng {

/// Names one sending, the same on every layout; the copies of a multicast share it. The default is
/// no message, which is also the id of `no_reply` and `down`.
struct message_id {
  std::uint64_t source = 0;
  std::uint64_t serial = 0;
  THRONG_STATE(message_id, source, serial)

  constexpr explicit operator bool() const { return serial != 0; }
  auto operator<=>(const message_id&) const = default;
};

struct header {
  message_id id;
  /// Nobody, for mail from the model function.
  address sender;
  address receiver;
  /// The step of delivery, however long the message has waited since.
  std::uint64_t time = 0;
  bool needs_reply = false;
  message_id in_reply_to;
};

/// What a case is given. It lasts for the call: to answer later, keep a `promise`.
template <class Content>
struct message : header {
  using throng_content = Content;

  message() = default;
  message(const message&) = delete;
  message& operator=(const message&) = delete;

  const Content* operator->() const { return &content; }

  Content content{};
};

/// The content in a case for mail of every type: `on<anything>()`.
class anything {
public:
  anything() = default;
  explicit anything(const detail::state_type* type) : type_(type) {}

  /// Whether the content is a T or extends one.
  template <class T>
  bool is() const {
    return type_->is_or_extends(&detail::state_type_of<T>);
  }
  std::string type_name() const { return type_->name(); }

private:
  const detail::state_type* type_ = nullptr;
};

/// The right and duty to answer one message later. It is state, so an actor can be saved with it.
struct promise {
  address asker;
  message_id request;
  THRONG_STATE(promise, asker, request)

  constexpr explicit operator bool() const { return static_cast<bool>(request); }
  auto operator<=>(const promise&) const = default;
};

/// The reply to a request that will get no other.
struct no_reply {
  /// False if the receiver took the request and neither answered nor deferred it.
  bool receiver_died = false;
  THRONG_STATE(no_reply, receiver_died)
};

/// Tells a watcher that the sender has died.
struct down {
  /// Whether an exception killed it.
  bool failed = false;
  std::string cause;
  THRONG_STATE(down, failed, cause)
};

}  // namespace throng
