#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include "throng/actors/behavior.hpp"
#include "throng/actors/encode.hpp"
#include "throng/actors/message.hpp"
#include "throng/actors/plugger.hpp"
#include "throng/actors/post.hpp"
#include "throng/actors/random.hpp"
#include "throng/actors/sealed.hpp"
#include "throng/patterns/constraint.hpp"

namespace throng {

/// Everything that an actor can do besides changing its fields. Valid until the handler returns.
///
/// Mail arrives in the next step, or after `delay` steps where one is given. A receiver is an
/// address, or `neighbors` for an actor on a grid.
class context {
public:
  context(detail::plugger& runtime, detail::seat_id seat, detail::held_signals* held = nullptr)
      : runtime_(runtime), seat_(seat), held_(held) {}
  context(const context&) = delete;
  context& operator=(const context&) = delete;

  throng::address address() const { return runtime_.address_in(seat_); }
  /// The current step.
  std::uint64_t now() const { return runtime_.step; }
  std::uint64_t seed() const { return runtime_.seed; }
  /// The number of the space that runs this actor, and how many there are. A result that depends on
  /// either depends on the layout.
  std::uint32_t space() const { return runtime_.space; }
  std::uint32_t space_count() const { return runtime_.space_count; }

  random_stream random() {
    std::uint64_t& draws = runtime_.draws_in(detail::slot_of(seat_));
    return {detail::combine(runtime_.chance_key, runtime_.chance_origin + seat_), draws};
  }

  /// The value that the model function passed to `model::share`.
  template <class T>
  const T& shared() const {
    const void* value = runtime_.find_shared(&detail::shared_key<T>);
    if (value == nullptr) detail::plugger::throw_not_shared();
    return *static_cast<const T*>(value);
  }

  template <detail::receiver To, class Content>
  [[gnu::always_inline]] message_id send(To to, const Content& content,
                                         std::same_as<steps> auto... delay) {
    if constexpr (std::same_as<To, neighbors_tag> && std::is_empty_v<Content> &&
                  sizeof...(delay) == 0) {
      if (held_ != nullptr && held_->latest == nullptr) {
        held_->latest = &detail::state_type_of<Content>;
        const auto place = static_cast<std::uint32_t>(held_->noted + 1);
        return runtime_.mail.id_of(runtime_.mail.last_order() + place);
      }
    }
    return post<0>(to, {}, content, delay...);
  }

  /// Sends a message that needs an answer. If there can be none, a `no_reply` comes instead.
  [[gnu::always_inline]] message_id request(detail::receiver auto to, const auto& content,
                                            std::same_as<steps> auto... delay) {
    return post<detail::needs_reply_flag>(to, {}, content, delay...);
  }

  /// Answers the message being handled, or one that this actor deferred.
  message_id reply(const auto& to, const auto& content, std::same_as<steps> auto... delay) {
    return answer<detail::reply_flag>(to, content, delay...);
  }

  /// Answers with a message that needs an answer in turn.
  message_id reply_request(const auto& to, const auto& content, std::same_as<steps> auto... delay) {
    constexpr unsigned flags = detail::reply_flag | detail::needs_reply_flag;
    return answer<flags>(to, content, delay...);
  }

  /// Passes on the message being handled with its id and sender, and the duty to answer it. `to` is
  /// an address or a vector of them; `content` replaces the message's own.
  template <class Content>
  void forward(const auto& to, const message<Content>& mail) {
    forward(to, mail, mail.content);
  }
  template <class To>
  void forward(const To& to, const header& mail, const sealed& content) {
    if constexpr (std::is_same_v<To, detail::audience>) {
      runtime_.broadcast(mail, content, to.everywhere);
    } else if constexpr (std::is_same_v<To, throng::address>) {
      runtime_.forward(seat_, {&to, 1}, mail, content);
    } else {
      runtime_.forward(seat_, to, mail, content);
    }
  }

  /// Puts off the answer to the message being handled. This actor may reply to the promise once.
  template <class Content>
  [[nodiscard]] promise defer(const message<Content>& mail) {
    const promise debt{mail.sender, mail.id};
    runtime_.owe(seat_, debt, mail.needs_reply);
    runtime_.answered = true;
    runtime_.has_deferred = true;
    return debt;
  }

  /// Makes an actor, which first acts in the next step. `fields` are its first fields in order, the
  /// arguments of a constructor, or a whole `Behavior`.
  template <class Behavior, class... Fields>
  throng::address spawn(Fields&&... fields) {
    return spawn_placed<Behavior>(placement::near, std::forward<Fields>(fields)...);
  }

  template <class Behavior, class... Fields>
  throng::address spawn_placed(placement where, Fields&&... fields) {
    return give_birth<Behavior>({where}, std::forward<Fields>(fields)...);
  }

  /// Makes the actor in a space, whose number counts modulo the spaces.
  template <class Behavior, class... Fields>
  throng::address spawn_on(std::uint32_t space, Fields&&... fields) {
    return give_birth<Behavior>({.space = space}, std::forward<Fields>(fields)...);
  }

  /// Moves this actor to a space when the step ends, with its address, mail and timeouts.
  void migrate(std::uint32_t space) { runtime_.migrate(seat_, space); }

  /// Replaces this behavior when the handler returns. Its timeouts end now, so any that the handler
  /// goes on to set belong to the next behavior.
  template <class Behavior, class... Fields>
  void become(Fields&&... fields) {
    const Behavior& state = detail::make_behavior<Behavior>(std::forward<Fields>(fields)...);
    detail::encode_at(
        runtime_.become(seat_, detail::type_of<Behavior>(), detail::encoded_size(state)), state);
    changed_ = true;
  }

  /// Ends this actor when the handler returns.
  void kill() {
    runtime_.kill();
    changed_ = true;
  }

  /// Calls `timeout` once, after that step's mail, in place of any call that was due. A `period`
  /// takes up again afterwards.
  void set_timeout(steps delay) { runtime_.set_timeout(seat_, delay); }
  /// No call of `timeout` is due any more, not even by `period`.
  void cancel_timeout() { runtime_.cancel_timeout(seat_); }
  /// Calls `idle` once for each silence this long: every handled message starts it again.
  void set_idle_timeout(steps silence) { runtime_.set_idle_timeout(seat_, silence); }
  void cancel_idle_timeout() { runtime_.cancel_idle_timeout(seat_); }

  /// Asks for one `down` from `target` when it dies, or if it is dead already.
  void watch(throng::address target) { runtime_.watch(seat_, target); }
  void unwatch(throng::address target) { runtime_.unwatch(seat_, target); }

  /// Where this actor stands on its grid.
  point position() const { return runtime_.position(seat_); }
  /// The actor `offset` away on the grid; nobody, past an edge that does not wrap.
  throng::address address_at(point offset) const { return runtime_.address_at(seat_, offset); }

  /// Whether this handler has called `become` or `kill`.
  bool is_leaving() const { return changed_; }

protected:
  detail::plugger& runtime() const { return runtime_; }
  detail::seat_id seat() const { return seat_; }

private:
  template <class Behavior, class... Fields>
  throng::address give_birth(const detail::destination& to, Fields&&... fields) {
    const Behavior& state = detail::make_behavior<Behavior>(std::forward<Fields>(fields)...);
    const auto born =
        runtime_.spawn(seat_, detail::type_of<Behavior>(), detail::encoded_size(state), to);
    detail::encode_at(born.state, state);
    return born.newborn;
  }

  template <unsigned Flags>
  [[gnu::always_inline]] message_id post(auto to, message_id in_reply_to, const auto& content,
                                         auto... delay) {
    if (held_ != nullptr && (held_->noted != 0 || held_->latest != nullptr)) [[unlikely]] {
      const auto [noted, latest] = std::exchange(*held_, {});
      runtime_.post_signals(runtime_.signals.note(noted, latest, seat_));
    }
    return detail::post<Flags>(runtime_, seat_, to, in_reply_to, content, delay...);
  }

  template <unsigned Flags, class To>
  message_id answer(const To& to, const auto& content, auto... delay) {
    if constexpr (std::is_same_v<To, promise>) {
      if (!runtime_.redeem(seat_, to)) detail::plugger::throw_not_owed();
      return post<Flags>(to.asker, to.request, content, delay...);
    } else {
      static_assert(detail::has_header<To>, "reply to the message being handled, or to a promise");
      if (runtime_.has_deferred) runtime_.redeem(seat_, {to.sender, to.id});
      const auto id = post<Flags>(to.sender, to.id, content, delay...);
      runtime_.answered = true;
      return id;
    }
  }

  detail::plugger& runtime_;
  detail::seat_id seat_;
  /// Null unless a sweep runs the handler.
  detail::held_signals* held_;
  bool changed_ = false;
};

}  // namespace throng
