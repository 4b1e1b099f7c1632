// What mail holds, and how cases choose among it.

#include <array>
#include <string>
#include <vector>

#include "bench/features/features.hpp"

using namespace throng;
using features::ping;

namespace {

struct bid {
  std::int32_t amount = 0;
  std::int32_t region = 0;
  THRONG_STATE(bid, amount, region)
};

struct broker : behavior {
  address next;
  std::int32_t best = 500;
  THRONG_STATE(broker, next, best)

  void initialize(context& self) const {
    const std::uint64_t bits = self.random().bits();
    self.send(next,
              bid{static_cast<std::int32_t>(bits % 1024), static_cast<std::int32_t>(bits >> 61)});
  }
  void accept(context& self, const message<bid>& mail) {
    best = mail->amount;
    initialize(self);
  }
  void decline(context& self, const message<bid>&) const { initialize(self); }

  static constexpr auto cases() {
    return std::tuple{on<bid>(where(&header::needs_reply, is_equal(true))).ignore(),
                      on<bid>(where(&bid::amount, is_higher(99), is_lower(900)),
                              where(&bid::region, is_one_of(1, 4, 6)))
                          .then<&broker::accept>(),
                      on<bid>().then<&broker::decline>()};
  }
};

struct label {
  std::string text;
  THRONG_STATE(label, text)
};

struct sorter : behavior {
  address next;
  std::uint64_t european = 0;
  THRONG_STATE(sorter, next, european)

  void initialize(context& self) const {
    self.send(next, label{self.random().pick(std::array{"eu-west", "eu-north", "us-east"})});
  }
  void pass(context& self, const message<label>& mail) const { self.send(next, mail.content); }
  void count(context& self, const message<label>& mail) {
    ++european;
    pass(self, mail);
  }

  static auto cases() {
    return std::tuple{on<label>(where(&label::text, regex("eu-.*"))).then<&sorter::count>(),
                      on<label>().then<&sorter::pass>()};
  }
};

struct weight {
  double grams = 0;
  THRONG_STATE(weight, grams)
};

struct juggler : behavior {
  address next;
  THRONG_STATE(juggler, next)

  void initialize(context& self) const {
    switch (self.random().below(3)) {
      case 0:
        self.send(next, ping{});
        break;
      case 1:
        self.send(next, bid{});
        break;
      default:
        self.send(next, weight{});
    }
  }

  static constexpr auto cases() {
    constexpr auto toss = [](juggler& me, context& self, const auto&) { me.initialize(self); };
    return std::tuple{on<ping>().then(toss), on<bid>().then(toss), on<weight>().then(toss)};
  }
};

template <class Sequence>
struct packet {
  Sequence load;
  THRONG_STATE(packet, load)
};

/// Keeps a copy of what it passes on.
template <class Sequence, std::uint64_t Longest>
struct copyist : behavior {
  address next;
  Sequence kept = {};
  THRONG_STATE(copyist, next, kept)

  void initialize(context& self) const {
    self.send(next, packet<Sequence>{Sequence(1 + self.random().below(Longest), 'a')});
  }
  void copy(context& self, const message<packet<Sequence>>& mail) {
    kept = mail->load;
    self.send(next, mail.content);
  }
  static constexpr auto cases() {
    return std::tuple{on<packet<Sequence>>().template then<&copyist::copy>()};
  }
};

}  // namespace

void features::patterns(model& m) { spawn_ring<broker>(m); }
void features::regexes(model& m) { spawn_ring<sorter>(m); }
void features::mixed_types(model& m) { spawn_ring<juggler>(m); }
void features::strings(model& m) { spawn_ring<copyist<std::string, 40>>(m); }
void features::vectors(model& m) { spawn_ring<copyist<std::vector<double>, 16>>(m); }
