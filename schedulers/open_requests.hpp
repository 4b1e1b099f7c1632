#pragma once

#include <set>
#include <span>
#include <utility>

#include "throng/actors/address.hpp"
#include "throng/actors/message.hpp"
#include "throng/schedulers/image.hpp"

namespace throng::detail {

/// Who owes an actor an answer; kept only where a space may be lost, to send `no_reply` in their
/// names. One who forwards a request tells the asker, but by another link than the next one's
/// answer or news, so these may come in any order.
class open_requests {
public:
  using debt = std::pair<message_id, address>;

  bool empty() const { return owed_.empty(); }
  /// The debtor is nobody in the mark that `give_up` leaves.
  const std::set<debt>& owed() const { return owed_; }

  void ask(message_id request, address receiver);
  void note_forwarded(message_id request, address by, std::span<const address> to);
  /// A debtor is lost, and may have passed the request on unheard. No such answer counts any more.
  void give_up(message_id request) { owed_.emplace(request, address{}); }

  // Each returns whether the message should be delivered.
  bool take_answer(message_id request, address sender);
  bool take_loss(message_id request, address debtor);

  void save(block_image& image) const;
  void load(image_reader& image);

private:
  bool release(const debt& settled);
  void forget_if_settled(message_id request);

  std::set<debt> owed_;
  /// Those who have answered or forwarded ahead of the news that they were asked.
  std::set<debt> early_;
};

}  // namespace throng::detail
