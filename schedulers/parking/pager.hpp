#pragma once

#include <condition_variable>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "throng/actors/parcel.hpp"
#include "throng/schedulers/crew.hpp"
#include "throng/schedulers/gauges.hpp"
#include "throng/schedulers/parking/heap_watch.hpp"
#include "throng/support/function_ref.hpp"

namespace throng::detail {

class porter;
struct resident;

/// A block that is only read need not be saved again.
enum class access : std::uint8_t { read, write };

/// Keeps a space within its caps by parking the blocks that have been idle longest. A resident's
/// state may be a shell unless it is held. Until there is a cap, holding costs nothing.
class pager {
public:
  /// For a parked block: does without waking it, or returns false.
  using shortcut = std::optional<function_ref<bool(resident&)>>;

  /// The smallest caps that suit the blocks of one space.
  struct least_caps {
    std::uint64_t live = 0;
    std::uint64_t live_in_sequence = 0;
    std::uint64_t memory = 0;
    THRONG_STATE(least_caps, live, live_in_sequence, memory)
  };

  pager(const rules& run, gauges& meters);
  ~pager();

  bool is_on() const { return porter_ != nullptr; }

  /// Has a block awake for the length of `work`. Holds may nest.
  void hold(resident& block, access use, function_ref<void()> work);
  /// The same for each block, on the crew: first for those that are awake, while the others are
  /// being read ahead. A thread waits for room that another is about to leave.
  void hold_each(crew& threads, std::span<resident* const> blocks, access use,
                 function_ref<void(resident&, unsigned member)> work, shortcut instead = {});

  /// For `rules::overflow`.
  stower overflow();

  // The rest is for the thread that drives the stage, while no block is being worked on.

  /// Takes up the caps that the gauges name, and gets within them.
  void settle(function_ref<std::span<resident* const>()> all_blocks);
  least_caps needs(std::span<resident* const> all_blocks);
  /// Ends set-up. Throws `resource_error`, with the smallest cap that would do, unless blocks fit.
  void require_workable(std::span<const least_caps> all_spaces) const;
  /// Whether the model has grown past a cap. The step is finished all the same, so that the run
  /// can be saved.
  bool is_outgrown() const { return is_on() && (has_outgrown_live() || has_outgrown_memory()); }
  /// Says how, or is empty.
  std::string complaint(std::uint64_t step) const;
  void forget(resident& block);
  /// Follows the posting of a parcel with these loose bytes. Now and then it makes room.
  void note_mail(resident& receiver, std::size_t bytes);
  void note_posted(resident& sender);
  /// Puts bytes from another space on disk, if memory is short; otherwise returns nothing.
  stowed relieve(std::span<const std::byte> bytes);
  void relieve(std::vector<parcel>& mail);

private:
  using lock = std::unique_lock<std::mutex>;

  void hold(resident& block, access use, function_ref<void()> work, bool on_crew, shortcut instead);
  bool takes_shortcut(lock& books, resident& block, function_ref<bool(resident&)> instead);
  void work_on(lock& books, resident& block, access use, function_ref<void()> work, bool on_crew);
  bool let_go(resident& block);
  void read_ahead(std::span<resident* const> parked, std::size_t nth);

  void make_room(lock& books, std::uint64_t actors, std::uint64_t bytes, bool may_wait);
  void put_away(lock& books, resident& block);
  bool lacks_memory(std::uint64_t bytes);
  bool should_spill_received(std::size_t bytes);

  void book(resident& block, std::uint64_t live, std::uint64_t parked, std::uint64_t bytes);
  void note_peak();
  void measure(resident& block);
  void enqueue(resident& block);
  void note_size(const resident& block);
  void weigh_fields(std::span<resident* const> blocks);
  std::uint64_t least_memory() const;
  bool has_outgrown_live() const;
  bool has_outgrown_memory() const;

  const rules& rules_;
  gauges& meters_;
  std::unique_ptr<porter> porter_;
  heap_watch heap_;

  std::mutex mutex_;
  std::condition_variable room_;
  std::uint64_t max_live_ = 0;
  std::uint64_t max_memory_ = 0;
  std::uint64_t live_ = 0;
  std::uint64_t bytes_ = 0;
  /// What has come from other spaces since the last barrier, and is on no block's account yet.
  std::uint64_t unposted_bytes_ = 0;
  std::uint64_t posted_since_room_ = 0;
  std::uint64_t most_actors_in_one_ = 0;
  /// But for its mail.
  std::uint64_t most_bytes_in_one_ = 0;
  std::uint64_t most_saved_of_one_ = 0;
  std::uint64_t most_in_sequence_ = 0;
  /// Threads of the crew that hold a block or are putting one away.
  unsigned busy_ = 0;
  /// Nobody holds these. Each is in the order of last use; the second has the parked blocks whose
  /// mail is in memory.
  std::list<resident*> awake_;
  std::list<resident*> cluttered_;
};

}  // namespace throng::detail
