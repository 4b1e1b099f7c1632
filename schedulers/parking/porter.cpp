#include "throng/schedulers/parking/porter.hpp"

#include <utility>

#include "throng/schedulers/parking/bundles.hpp"

namespace throng::detail {
namespace {

/// Anything smaller takes little more room than the note of where it is.
constexpr std::size_t least_stowed = 128;
constexpr std::size_t least_stowed_mail = 512;

std::size_t if_worth_stowing(std::size_t mail_bytes) {
  return mail_bytes >= least_stowed_mail ? mail_bytes : 0;
}

/// Visits the shipments whose bytes are worth stowing.
void for_each_loose(resident& block, const auto& visit) {
  const auto of_shipment = [&](shipment& goods) {
    if (goods.bytes.size() >= least_stowed) visit(goods);
  };
  of_shipment(block.report.cargo_out);
  if (block.parking.foreseen) of_shipment(block.parking.foreseen->cargo_out);
  for (berth::debt& owed : block.parking.debts) of_shipment(owed.cargo_in);
}

}  // namespace

void porter::park(resident& block, std::uint64_t most_compressed) {
  detail::block& state = block.state;
  berth& kept = block.parking;
  detail::block shell{state.identity};
  shell.away = state.leave_word();
  shell.mail = std::exchange(state.mail, {});
  shell.births.lease = state.births.lease;
  if (!kept.image) {
    block_image image = state.save_without_mail();
    kept.image = attic_.store(image.bytes.view(), most_compressed);
    kept.types = std::move(image.types);
    kept.last_turn = state.clocks.last_turn();
  }
  if (state.land && !kept.foreseen) rehearse(block);
  state = std::move(shell);
}

/// The tile is saved already, and about to be thrown away.
void porter::rehearse(resident& tile) {
  const errand task = tile.state.land->next_errand();
  if (task == nullptr) return;
  turn_report report;
  run_errand(tile, task, {.now = tile.parking.last_turn}, {}, report);
  // An error will come up again, if the errand is really run.
  if (report.error) return;
  tile.parking.foreseen = {task, std::move(report.cargo_out), tile.state.leave_word()};
}

void porter::wake(resident& block) {
  berth& kept = block.parking;
  block_image image{.bytes = {}, .types = kept.types};
  kept.image.append_to(image.bytes);
  detail::block state = detail::block::load(block.state.identity, image, kept.last_turn);
  state.mail = std::move(block.state.mail);
  state.births.lease = block.state.births.lease;
  block.state = std::move(state);

  for (berth::debt& owed : std::exchange(kept.debts, {})) {
    kept.image = {};
    // The phase has been accounted for, and its cargo sent.
    turn_report spent;
    run_errand(block, owed.task, owed.when, owed.cargo_in.unpack(), spent);
    if (spent.error) std::rethrow_exception(spent.error);
  }
}

void porter::run_errand(resident& tile, errand task, const moment& when,
                        std::span<const cargo> received, turn_report& report) {
  turns_.lend(tile, [&](turn& scratch) {
    scratch.visit(tile.state, when, report, [&] { task(*tile.state.land, scratch, received); });
  });
}

std::uint64_t porter::loose_bytes(resident& block) {
  std::uint64_t total = if_worth_stowing(block.state.mail.loose_bytes()) +
                        if_worth_stowing(loose_bytes_of(block.report.parcels));
  for_each_loose(block, [&](shipment& goods) { total += goods.bytes.size(); });
  return total;
}

void porter::stow_mail(resident& block) {
  mailbox& received = block.state.mail;
  std::vector<parcel>& sent = block.report.parcels;
  if (if_worth_stowing(received.loose_bytes()) != 0) received.stow(disk_);
  if (if_worth_stowing(loose_bytes_of(sent)) != 0) stow_in_bundles(sent, disk_);
  for_each_loose(block, [&](shipment& goods) { goods.stow(disk_.write(goods.bytes.view())); });
}

}  // namespace throng::detail
