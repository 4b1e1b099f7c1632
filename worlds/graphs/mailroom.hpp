#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <utility>
#include <vector>

#include "throng/worlds/graphs/bulletin.hpp"
#include "throng/worlds/graphs/desk.hpp"
#include "throng/worlds/graphs/vertex.hpp"

// Where a thread sorts a superstep's mail by vertex. Only the entries of vertices that get some are
// touched, and each is left as it was found.
namespace throng::detail {

/// Wakes those that a bulletin brings mail to, and returns how much it does.
std::uint64_t wake_readers(shard& home, std::span<const routes::link> links, const bulletin& news,
                           bool has_sleepers);

template <class Combiner, class T = typename Combiner::value_type>
concept is_exact_combiner = std::is_arithmetic_v<T> && (std::is_same_v<Combiner, sum_of<T>> ||
                                                        std::is_same_v<Combiner, least_of<T>> ||
                                                        std::is_same_v<Combiner, greatest_of<T>>);

/// Without a combiner, each vertex gets a list.
template <class Mail>
class pigeonholes {
  using entry = typename mail_traits<Mail>::entry;

  struct hole {
    std::size_t end = 0;
    std::size_t size = 0;
  };

public:
  struct sorted_mail {
    hole* holes;
    entry* entries;

    std::span<entry> of(slot_id slot) const {
      return {entries + (holes[slot].end - holes[slot].size), holes[slot].size};
    }
    std::span<entry> take(slot_id slot) const {
      const std::span<entry> mail = of(slot);
      holes[slot] = {};
      return mail;
    }
  };

  void open(slot_id vertices) {
    if (holes_.size() < vertices) holes_.resize(vertices);
    arrivals_.clear();
    kept_.clear();
  }

  entry read(byte_reader& in) {
    if constexpr (flat<Mail>) {
      return decoded<Mail>(in);
    } else {
      decode(in, kept_.emplace_back());
      return kept_.back();
    }
  }

  void add(short_slot to, const entry& content) {
    ++holes_[to].size;
    arrivals_.emplace_back(to, content);
  }

  void add(std::span<const routes::link> links, const bulletin& news) {
    for (const auto [from, to] : links) {
      if (news.has_sent(from)) add(to, load_bytes<Mail>(news.contents + from * sizeof(Mail)));
    }
  }

  void sort(const shard& home) {
    if (arrivals_.empty()) return;
    std::size_t end = 0;
    for (slot_id slot = 0; (slot = home.next_that_is(vertex_status::awake, slot)) != home.size();
         ++slot) {
      holes_[slot].end = std::exchange(end, end + holes_[slot].size);
    }
    sorted_.assign(end, arrivals_.front().second);
    for (const auto& [to, content] : arrivals_) sorted_[holes_[to].end++] = content;
  }

  sorted_mail sorted() { return {holes_.data(), sorted_.data()}; }

private:
  std::vector<hole> holes_;
  std::vector<std::pair<short_slot, entry>> arrivals_;
  std::vector<entry> sorted_;
  std::deque<Mail> kept_;
};

template <combiner Combiner>
class pigeonholes<Combiner> {
  using value = typename Combiner::value_type;

  struct hole {
    value so_far = Combiner::identity();
  };

public:
  struct sorted_mail {
    hole* holes;

    const value& of(slot_id slot) const { return holes[slot].so_far; }
    value take(slot_id slot) const {
      return std::exchange(holes[slot].so_far, Combiner::identity());
    }
  };

  void open(slot_id vertices) {
    if (holes_.size() < vertices) holes_.resize(vertices);
  }

  static value read(byte_reader& in) { return decoded<value>(in); }
  void add(short_slot to, const value& content) { Combiner::add(holes_[to].so_far, content); }

  void add(std::span<const routes::link> links, const bulletin& news) {
    hole* const __restrict holes = holes_.data();
    const std::byte* const __restrict contents = news.contents;
    const auto add_along = [&](const routes::link& each) {
      Combiner::add(holes[each.to].so_far, load_bytes<value>(contents + each.from * sizeof(value)));
    };
    // Those who have sent nothing show the identity, which only numbers are sure to take in
    // unchanged.
    if (news.flags != nullptr && !is_exact_combiner<Combiner>) {
      for (const routes::link& each : links) {
        if (news.has_sent(each.from)) add_along(each);
      }
      return;
    }
    // With few edges to a cache line of the bulletin, the processor does not fetch far enough
    // ahead.
    constexpr std::size_t lead = 64;
    if (links.size() < news.vertices) {
      for (; links.size() > lead; links = links.subspan(1)) {
        __builtin_prefetch(contents + links[lead].from * sizeof(value));
        add_along(links.front());
      }
    }
#pragma GCC unroll 4
    for (const routes::link& each : links) add_along(each);
  }

  void sort(const shard& /*home*/) {}
  sorted_mail sorted() { return {holes_.data()}; }

private:
  std::vector<hole> holes_;
};

template <class Mail>
class mailroom final : public workspace, public pigeonholes<Mail> {
public:
  /// Takes in the cargo, and wakes the vertices that it is for.
  static mailroom& receive(desk& at, std::span<const cargo> received) {
    mailroom& room = at.runtime->workspace_of<mailroom>(nullptr);
    shard& home = *at.home;
    // A shard that has failed leaves mail behind, and the others still have their turns.
    if (std::exchange(room.has_mail_, true)) static_cast<pigeonholes<Mail>&>(room) = {};
    room.open(home.size());
    const bool has_sleepers = home.next_that_is(vertex_status::asleep, 0) != home.size();
    for (const cargo& each : received) {
      const byte_reader bytes = each.reader(room.fetched_);
      if (!room.read_bulletin(at, each.from, bytes, has_sleepers)) room.read_letters(at, bytes);
    }
    room.sort(home);
    return room;
  }

  /// All of it has been taken.
  void close() { has_mail_ = false; }

private:
  using content = typename mail_traits<Mail>::content;

  bool read_bulletin([[maybe_unused]] desk& at, [[maybe_unused]] block_id sender,
                     [[maybe_unused]] byte_reader bytes, [[maybe_unused]] bool has_sleepers) {
    if constexpr (flat<content>) {
      if (const auto news = bulletin::read(bytes, sizeof(content), laid_out_)) {
        const block_id first_block = at.runtime->block - at.home->number;
        const auto links = at.home->mail_routes().from(
            static_cast<shard_number>(sender - first_block), news->vertices);
        this->add(links, *news);
        at.runtime->count_mail(wake_readers(*at.home, links, *news, has_sleepers), 0);
        return true;
      }
    }
    return false;
  }

  void read_letters(desk& at, byte_reader letters) {
    shard& home = *at.home;
    std::uint64_t all = 0;
    std::uint64_t dead = 0;
    while (letters.left != 0) {
      const auto count = decoded<short_slot>(letters);
      const std::byte* const slots = letters.take(count * sizeof(short_slot));
      const auto letter = this->read(letters);
      all += count;
      for (unsigned nth = 0; nth != count; ++nth) {
        const auto to = load_bytes<short_slot>(slots + nth * sizeof(short_slot));
        if (home.is_gone(to)) {
          ++dead;
        } else {
          home.status[to] = vertex_status::awake;
          this->add(to, letter);
        }
      }
    }
    at.runtime->count_mail(all - dead, dead);
  }

  bool has_mail_ = false;
  byte_buffer fetched_;
  byte_buffer laid_out_;
};

}  // namespace throng::detail
