#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "throng/actors/behavior_type.hpp"
#include "throng/schedulers/activity_log.hpp"
#include "throng/schedulers/block.hpp"
#include "throng/schedulers/mail_order.hpp"
#include "throng/schedulers/rules.hpp"
#include "throng/schedulers/turn_report.hpp"
#include "throng/support/function_ref.hpp"

namespace throng::detail {

/// The rules of execution, for one block at a time: newborns start, mail is delivered, timeouts
/// fire. It is the same under both clocks and both kinds of threading. An object is one thread's
/// working memory, and keeps nothing of a block between turns.
class turn final : public host, private outbox::observer {
public:
  explicit turn(const rules& run) : turn(run, run.space) {}
  /// The model function runs in every space, and acts as if it were in space 0.
  turn(const rules& run, unsigned in_space);

  /// A failure goes into the report.
  void take(detail::block& state, const moment& when, turn_report& report) noexcept;

  /// Does one phase's work on a tile. Its report is added to.
  void visit(detail::block& tile, const moment& when, turn_report& report,
             function_ref<void()> work) noexcept;

  /// Between these two, the model function acts through `plugger` as if it were an actor.
  void begin(detail::block& state, const moment& when, turn_report& report);
  void end();

  /// Replaces a block by its reloaded image.
  void verify(detail::block& state, tick now);

private:
  slot_id slot_of(seat_id seat) const { return block_->actors.slot_of(seat); }
  bool is_agent(seat_id seat) const { return block_->land && seat >= block_->land->place_count(); }
  address actor_in(seat_id seat) const override {
    return is_agent(seat) ? block_->land->agent_in(seat) : address_in(seat);
  }

  // turn.cpp
  void prepare(detail::block& state, const moment& when, turn_report& report);
  outcome guarded(const auto& handlers);
  void cover_slots() override;
  void note_failure();
  outcome call(sweep_function handler, sweep& at);
  slot_id run_sweep(const occupant& first, slot_id count, sweep_function handler);
  void sweep_slots(const slot_set& slots, sweep_function behavior_type::* handler);
  void conclude(seat_id seat) override;
  void follow_up(seat_id seat, bool became = false);

  // turn_mail.cpp
  void deliver_mail();
  void deliver_run(delivery& at);
  bool needs_care(const run_header& run) const;
  bool deliver(delivery& at);
  void deliver_one(const run_header& run, const std::byte* record, seat_id receiver);
  outcome offer(const occupant& receiver, delivery& at);
  bool offer_waiting(const occupant& receiver, std::uint64_t& offered);
  void keep_waiting(const delivery& at);
  void bounce(const run_header& run, const std::byte* record, seat_id receiver);
  void refuse(seat_id debtor, const promise& debt, bool died);
  void owe(seat_id debtor, const promise& debt, bool needs_reply) override;
  bool redeem(seat_id debtor, const promise& debt) override;

  // turn_births.cpp
  void take_control_mail();
  void take_newborn(const run_header& run, seat_id seat, byte_reader content);
  void start(const behavior_type& type, seat_id first, slot_id count);
  birth spawn(seat_id parent, const behavior_type& type, std::size_t size,
              const destination&) override;
  address place_newborn(const destination& to);
  block_id take_block_id(std::optional<std::uint32_t> in_space);
  block_id found(founding::kind_type kind, std::optional<std::uint32_t> in_space);
  void release(brood& full);
  std::byte* become(seat_id actor, const behavior_type& type, std::size_t size) override;
  void succeed(seat_id seat);

  // turn_deaths.cpp
  void kill() override { dying_ = true; }
  void bury(seat_id seat);
  void watch(seat_id watcher, address target) override;
  void unwatch(seat_id watcher, address target) override;
  void change_watcher(seat_id target, address watcher, bool watches);

  // turn_spaces.cpp
  void migrate(seat_id actor, std::uint32_t to) override;
  void report_departures();
  void forward(seat_id from, std::span<const address> to, const header& as,
               const sealed& content) override;
  void broadcast(const header& as, const sealed& content, bool everywhere) override;
  void deliver_broadcast(run_header run, const std::byte* record);
  void route_to_services(parcel& requests) const;
  void note_requests();
  void note_forwarded(seat_id asker, address by, byte_reader content);
  bool note_answer(const run_header& run, const std::byte* record, seat_id asker);

  // turn_timeouts.cpp
  void fire_timeouts();
  void require_handler(seat_id actor, sweep_function behavior_type::*, std::string_view name) const;
  void forget_timeouts(slot_id slot);
  tick checked_deadline(steps delay) const override;
  void set_timeout(seat_id actor, steps delay) override;
  void cancel_timeout(seat_id actor) override;
  void set_idle_timeout(seat_id actor, steps silence) override;
  void cancel_idle_timeout(seat_id actor) override;
  void restart_idle_timeout(seat_id actor) override;

  // turn_grid.cpp
  void enter_tile();
  const grid_tile& area() const;
  std::byte* rim_record(std::size_t size) override;
  void spread(seat_id from, std::uint32_t order, const state_type* type, unsigned flags,
              mail_class kind) override;
  void post_signals(std::size_t count) override;
  point position(seat_id actor) const override;
  address address_at(seat_id actor, point offset) const override;

  // turn_tile.cpp
  void inhabit(function_ref<void()> work);
  void name_senders(parcel& sent) const;
  void require_mailbox(seat_id seat) const;
  void announce(seat_id seat, address whereabouts);
  void* add_places(const behavior_type& type, slot_id count) override;
  void count_mail(std::uint64_t delivered, std::uint64_t to_the_dead) override;
  block_id take_home() override { return take_block_id({}); }
  void seat_newborn(const behavior_type& type, seat_id seat) override;
  void seat_arrival(const behavior_type& type, seat_id seat, byte_reader& luggage) override;
  void unseat(seat_id seat, byte_buffer& luggage) override;
  void announce_wait(address agent) override;
  void condemn(seat_id seat) override { condemned_.push_back(seat); }
  void fail(seat_id seat) override;
  void log(activity kind, address actor, std::string_view behavior,
           std::string_view detail) override;

  // turn_log.cpp
  void sent(seat_id from, block_id to_block, seat_id to, const record_form& form) override;
  void log_timeout(const occupant& actor, std::string_view detail);
  std::string behavior_name(seat_id seat) const;
  std::string describe(seat_id seat, std::string_view cause) const;

  const rules& rules_;
  detail::block* block_ = nullptr;
  turn_report* report_ = nullptr;
  moment when_;
  activity_log log_;

  // What the last handler has asked for, or has come to.
  bool dying_ = false;
  std::optional<std::string> failure_;
  const behavior_type* successor_ = nullptr;
  byte_buffer successor_state_;
  std::vector<seat_id> condemned_;

  std::vector<parcel> due_mail_;
  mail_order order_;
  slot_set newborns_;
  /// Those who have been admitted in this turn, and may have mail from while they waited.
  std::vector<seat_id> admitted_;
  slot_set beating_;
  std::vector<slot_id> expired_;
  std::vector<std::uint64_t> draw_counts_;
  std::vector<seat_id> fan_;
  byte_buffer rim_record_;
  std::uint64_t actives_founded_ = 0;
  /// By named space. They last for one turn, so that each is founded and filled by one report.
  std::map<std::uint32_t, brood> placed_broods_;
  std::map<seat_id, std::uint32_t> migrating_;
};

/// Exceptions are caught once for a batch, whose position then tells which actor threw.
outcome turn::guarded(const auto& handlers) {
  try {
    return handlers();
  } catch (...) {
    note_failure();
    return outcome::eventful;
  }
}

}  // namespace throng::detail
