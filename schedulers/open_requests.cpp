#include "throng/schedulers/open_requests.hpp"

namespace throng::detail {
namespace {

/// A service is asked at its block's first seat, and answers from its own.
open_requests::debt debt_of(message_id request, address actor) {
  return {request, is_service_block(block_of(actor)) ? address_of(block_of(actor), 0) : actor};
}

auto first_of(const std::set<open_requests::debt>& debts, message_id request) {
  const auto first = debts.lower_bound({request, {}});
  return first != debts.end() && first->first == request ? first : debts.end();
}

}  // namespace

void open_requests::ask(message_id request, address receiver) {
  const debt owing = debt_of(request, receiver);
  if (early_.erase(owing) == 0) owed_.insert(owing);
}

void open_requests::note_forwarded(message_id request, address by, std::span<const address> to) {
  if (first_of(owed_, request) == owed_.end() || !release(debt_of(request, by))) return;
  for (const address receiver : to) ask(request, receiver);
  forget_if_settled(request);
}

bool open_requests::take_answer(message_id request, address sender) {
  const bool counts = release(debt_of(request, sender));
  forget_if_settled(request);
  return counts;
}

bool open_requests::take_loss(message_id request, address debtor) {
  if (owed_.erase({request, debtor}) == 0) return false;
  // Then the request has gone on, and only the news of that is lost.
  const auto heir = first_of(early_, request);
  const bool has_heir = heir != early_.end();
  if (has_heir) early_.erase(heir);
  forget_if_settled(request);
  return !has_heir;
}

/// False if that is nobody's known debt, and the request has been given up.
bool open_requests::release(const debt& settled) {
  if (owed_.erase(settled) != 0) return true;
  if (owed_.contains({settled.first, {}})) return false;
  early_.insert(settled);
  return true;
}

void open_requests::forget_if_settled(message_id request) {
  if (first_of(owed_, request) != owed_.end()) return;
  while (first_of(early_, request) != early_.end()) early_.erase(first_of(early_, request));
}

// Nothing is early unless something is owed.
void open_requests::save(block_image& image) const {
  image.put(owed_);
  if (!empty()) image.put(early_);
}

void open_requests::load(image_reader& image) {
  image.get(owed_);
  if (!empty()) image.get(early_);
}

}  // namespace throng::detail
