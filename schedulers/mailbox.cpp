#include "throng/schedulers/mailbox.hpp"

#include <utility>

#include "throng/schedulers/notices.hpp"

namespace throng::detail {
namespace {

enum class marker : std::uint8_t { end, same_run, new_run };

/// It is part of the format of checkpoints, and of the digest.
constexpr std::size_t mail_bytes_per_image = std::size_t{1} << 20;

}  // namespace

void mailbox::post(parcel mail) {
  if (mail.empty()) return;
  if (mail.kind() == mail_class::prompt) return prompt_.push(std::move(mail));
  if (mail.kind() == mail_class::control) return control_.push(std::move(mail));
  first_unfiled_ = std::min(first_unfiled_, mail.due());
  unfiled_.push(std::move(mail));
}

std::vector<parcel> mailbox::take_control() {
  std::vector<parcel> taken;
  if (!control_.empty()) control_.take_all(taken);
  return taken;
}

void mailbox::file(const stower& overflow) {
  if (unfiled_.empty()) return;
  calendar_.file(unfiled_, overflow);
  unfiled_.clear();
  first_unfiled_ = never;
}

void mailbox::take_step(tick now, std::vector<parcel>& taken, const stower& overflow) {
  file(overflow);
  if (calendar_.first_day() <= now) calendar_.take_due(now, taken, overflow);
  prompt_.take_all(taken);
}

void mailbox::take_some(tick now, std::size_t budget, std::vector<parcel>& taken,
                        const stower& overflow) {
  file(overflow);
  std::vector<parcel> due;
  calendar_.take_due(now, due, overflow);
  for (parcel& mail : due) prompt_.push(std::move(mail));
  prompt_.take_some(budget, taken);
}

std::size_t mailbox::loose_bytes() const {
  return control_.loose_bytes() + prompt_.loose_bytes() + unfiled_.loose_bytes() +
         calendar_.loose_bytes();
}

void mailbox::stow(const stower& disk) {
  for (pile* mail : {&control_, &prompt_, &unfiled_}) mail->stow(disk);
  if (calendar_.loose_bytes() != 0) calendar_.stow(disk);
}

void mailbox::add(shelf place, const run_header& run, const std::byte* record) {
  if (place.kind == mail_class::delayed) return calendar_.add(place.due, run, record);
  std::size_t unused = 0;
  (place.kind == mail_class::control ? control_ : prompt_).append(run, record, unused);
}

/// Calls `visit(shelf, header, record)`, in an order that no batching or stowing changes.
void mailbox::for_each_record(const stower& overflow, const auto& visit) {
  const auto go_through = [&](shelf place, const pile& mail) {
    mail.for_each_record(
        [&](const run_header& run, const std::byte* record) { visit(place, run, record); });
  };
  file(overflow);
  go_through({mail_class::control}, control_);
  go_through({mail_class::prompt}, prompt_);
  calendar_.for_each_day(
      [&](tick due, const pile& mail) { go_through({mail_class::delayed, due}, mail); }, overflow);
}

void mailbox::divert(const std::map<seat_id, mailbox*>& leavers, const stower& overflow) {
  std::size_t loose = 0;
  const auto give = [&](mailbox& to, shelf place, const run_header& run, const std::byte* record) {
    loose -= to.loose_bytes();
    to.add(place, run, record);
    loose += to.loose_bytes();
  };
  byte_buffer moved;
  mailbox all = std::exchange(*this, {});
  all.for_each_record(overflow, [&](shelf place, const run_header& run, const std::byte* record) {
    if ((run.flags & broadcast_flag) != 0) {
      for (const auto& each : leavers) give(*each.second, place, run, record);
    }
    if (const auto leaver = leavers.find(load_bytes<seat_id>(record)); leaver != leavers.end()) {
      moved.clear();
      moved.put(record, run.record_size);
      store_bytes(moved.data(), seat_id{0});
      give(*leaver->second, place, run, moved.data());
    } else {
      give(*this, place, run, record);
    }
    if (loose <= flood_bytes || !overflow.is_needed()) return;
    stow(overflow);
    for (const auto& each : leavers) each.second->stow(overflow);
    loose = 0;
  });
}

// Record by record, so that the edges of parcels and runs leave no trace.
void mailbox::save(block_image& image, const stower& overflow,
                   std::optional<function_ref<void()>> hand_over) {
  std::size_t full_at = image.bytes.size() + mail_bytes_per_image;
  run_header last;
  shelf last_place;
  for_each_record(overflow, [&](shelf place, const run_header& run, const std::byte* record) {
    if (hand_over && image.bytes.size() >= full_at) {
      image.put(marker::end);
      (*hand_over)();
      image.bytes.clear();
      image.types.clear();
      full_at = mail_bytes_per_image;
      last = {};
    }
    if (run.is_like(last) && place == last_place) {
      image.put(marker::same_run);
    } else {
      image.put(marker::new_run, place.kind, place.due);
      image.put_run(last = run);
      last_place = place;
    }
    image.bytes.put(record, run.record_size);
  });
  image.put(marker::end);
}

void mailbox::load(image_reader& image) {
  run_header run;
  shelf place;
  for (auto next = image.get<marker>(); next != marker::end; next = image.get<marker>()) {
    if (next == marker::new_run) {
      image.get(place.kind, place.due);
      run = image.get_run();
    }
    require_intact(run.type != nullptr);
    const std::byte* const record = image.bytes.take(run.record_size);
    const auto to = load_bytes<seat_id>(record);
    const seat_id seat = place.kind == mail_class::control ? to : to & ~envelope::multicast;
    require_intact(seat < seat_limit || run.type == &state_type_of<brood_released>);
    add(place, run, record);
  }
}

}  // namespace throng::detail
