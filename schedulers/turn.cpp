#include "throng/schedulers/turn.hpp"

#include <algorithm>
#include <cstring>
#include <new>

#include <fmt/format.h>

#include "throng/actors/random.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

constexpr unsigned most_successions = 100'000;

}  // namespace

turn::turn(const rules& run, unsigned in_space) : host(run.shared), rules_(run), log_(run) {
  seed = run.options.seed;
  space = in_space;
  space_count = run.space_count();
  mail.overflow = &run.overflow;
}

void turn::take(detail::block& state, const moment& when, turn_report& report) noexcept {
  try {
    prepare(state, when, report);
    state.clocks.advance(when.now, beating_);
    const auto work = [this] {
      take_control_mail();
      deliver_mail();
      fire_timeouts();
    };
    if (state.land) {
      inhabit([&] {
        state.land->open(*this);
        work();
        state.land->close(*this);
      });
    } else {
      work();
      end();
    }
    if (rules_.options.verify) verify(state, when.now);
  } catch (...) {
    report.error = std::current_exception();
  }
}

void turn::begin(detail::block& state, const moment& when, turn_report& report) {
  prepare(state, when, report);
  cover_slots();
}

void turn::prepare(detail::block& state, const moment& when, turn_report& report) {
  block_ = &state;
  report_ = &report;
  report.source = state.identity.id;
  has_deferred = false;
  when_ = when;
  block = state.identity.id;
  origin = state.identity.origin;
  step = when.now / rules_.ticks_per_step;
  next_tick = rules_.options.clock == clock_kind::steps && !when.settling ? when.now + 1 : 0;
  waiting = state.messages_waiting;
  dying_ = false;
  failure_.reset();
  successor_ = nullptr;
  actives_founded_ = 0;
  due_mail_.clear();
  placed_broods_.clear();
  migrating_.clear();
  condemned_.clear();

  chance_key = combine(combine(combine(0, seed), when.now), when.phase);
  chance_origin = state.identity.chance_origin;
  // Raising the floor resets every actor's count of draws without touching one.
  first_draw += std::uint64_t{1} << draw_bits;
  if (first_draw == 0) draw_counts_.clear();

  log_.open(report.log, step);
  logs_lives = log_.wants(activity::spawn) || log_.wants(activity::kill);
  mail.open(block, origin, state.messages_sent, report.parcels,
            log_.wants(activity::send) ? this : nullptr);
  enter_tile();
}

void turn::cover_slots() {
  const std::size_t slots = std::max<std::size_t>(block_->actors.slot_count(), 1);
  if (draw_counts_.size() < slots) draw_counts_.resize(slots);
  draws = draw_counts_.data();
}

void turn::end() {
  report_departures();
  // A block that is about to leave, or to be left, fills its brood no further.
  const bool is_left = !block_->land && block_->reserved.empty() &&
                       block_->actors.size() == report_->departures.size();
  if (is_left) release(block_->births.open_brood);
  for (auto& placed : placed_broods_) release(placed.second);
  block_->thin_out();
  block_->messages_sent = mail.close();
  if (rules_.can_lose_spaces()) note_requests();
  report_->change.waiting += waiting - block_->messages_waiting;
  block_->messages_waiting = waiting;
}

void turn::note_failure() {
  failure_ = cause_of_failure();
  dying_ = true;
}

outcome turn::call(sweep_function handler, sweep& at) {
  const outcome result = guarded([&] { return handler(*this, at); });
  // Off a grid one is left only if its handler went on to throw, which is failure enough.
  if (signals.count != 0 && block_->identity.area.grid != nullptr) post_signals(signals.count);
  return result;
}

/// Returns how many actors have had their call: fewer than `count` if the roster may have changed.
slot_id turn::run_sweep(const occupant& first, slot_id count, sweep_function handler) {
  sweep at{first.actor, first.seat, first.seat + count};
  if (handler == nullptr || call(handler, at) == outcome::passed) return count;
  conclude(at.next);
  return at.next + 1 - first.seat;
}

void turn::sweep_slots(const slot_set& slots, sweep_function behavior_type::* handler) {
  const bool logged = handler == &behavior_type::timeout && log_.wants(activity::timeout);
  // Looking ahead is wasted when actors keep leaving, so it grows only while they do not.
  slot_id look_ahead = logged ? 1 : no_slot;
  for (slot_id slot = slots.next(0); slot != no_slot; slot = slots.next(slot)) {
    const occupant first = block_->actors.in_slot(slot);
    const slot_id count = slots.run_length(slot, block_->actors.run_length(first, look_ahead));
    if (logged) log_timeout(first, {});
    const slot_id done = run_sweep(first, count, first.type->*handler);
    if (!logged) look_ahead = done == look_ahead ? 2 * done : done;
    slot += done;
  }
}

/// Carries out what a handler has left to do, and then what follows from that.
void turn::conclude(seat_id seat) {
  if (seat != seatless || !block_->land) follow_up(seat);
  for (const seat_id victim : condemned_) bury(victim);
  condemned_.clear();
}

void turn::follow_up(seat_id seat, bool became) {
  std::uint64_t offered = 0;
  for (unsigned successions = 0; !dying_;) {
    if (successor_ != nullptr) {
      if (++successions > most_successions) {
        throw run_error(describe(seat, "initialize keeps calling become, without end"));
      }
      succeed(seat);
      became = true;
      offered = 0;
      continue;
    }
    if (waiting == 0) return;
    const occupant actor = block_->actors.find(seat);
    cover_slots();
    if (!(became || actor.type->reads_itself) || !offer_waiting(actor, offered)) return;
    successions = 0;
  }
  bury(seat);
}

void turn::verify(detail::block& state, tick now) {
  block_ = &state;
  std::optional<detail::block> reloaded;
  state.save(rules_.overflow, [&](const block_image& image) {
    if (!reloaded) {
      reloaded = detail::block::load(state.identity, image, now);
      return;
    }
    image_reader in{image};
    reloaded->mail.load(in);
    if (rules_.overflow.is_needed()) reloaded->mail.stow(rules_.overflow);
  });
  block_->actors.for_each_run([&](const occupant& first, slot_id count) {
    // The compiler has checked the list of any behavior that extends none.
    if (first.type->base == nullptr || !first.type->has_plain_bytes) return;
    for (seat_id seat = first.seat; seat != first.seat + count; ++seat) {
      if (std::memcmp(block_->actors.find(seat).actor, reloaded->actors.find(seat).actor,
                      first.type->size) != 0) {
        throw run_error(describe(seat, "a field is missing from THRONG_EXTENDS"));
      }
    }
  });
  *block_ = std::move(*reloaded);
}

}  // namespace throng::detail
