// English auctions, one lot after another. Bidders raise by the least step while a lot is worth it
// to them, so it goes to whoever values it most, at about the second highest value.

#include <string>
#include <vector>

#include "examples/models.hpp"

using namespace throng;

namespace {

struct enrol {
  std::string region;
  THRONG_STATE(enrol, region)
};

struct asking {
  int lot = 0;
  int price = 0;
  THRONG_STATE(asking, lot, price)
};

struct bid : asking {
  THRONG_EXTENDS(bid, asking)
};

struct outbid {
  THRONG_STATE(outbid)
};

struct invoice {
  int amount = 0;
  THRONG_STATE(invoice, amount)
};

struct payment : invoice {
  THRONG_EXTENDS(payment, invoice)
};

struct closed {
  THRONG_STATE(closed)
};

struct bidder : behavior {
  address house;
  THRONG_STATE(bidder, house)

  void initialize(context& self) const {
    const char* regions[] = {"uk", "ch", "eu-fr", "eu-it", "us"};
    auto random = self.random();
    const steps journey{random.chance(0.25) ? random.between(10, 30) : 1};
    self.send(house, enrol{random.pick(regions)}, journey);
  }

  /// A bid needs an answer: `outbid` or an invoice, or `no_reply` if it came too late.
  void consider(context& self, const message<asking>& call) const {
    const int worth = random_for(self.seed(), self.address().bits, call->lot).between(50, 300);
    if (call->price <= worth) self.reply_request(call, bid{call.content});
  }
  void pay(context& self, const message<invoice>& bill) const {
    self.reply(bill, payment{bill.content});
  }
  void leave(context& self, const message<closed>&) const { self.kill(); }

  static constexpr auto cases() {
    return std::tuple{on<asking>().then<&bidder::consider>(), on<invoice>().then<&bidder::pay>(),
                      on<closed>().then<&bidder::leave>(), on<outbid>().ignore(),
                      on<no_reply>().ignore()};
  }
};

/// What the auctioneer keeps through all its behaviors.
struct auctioneer : behavior {
  int lots = 0;
  int lot = 0;
  int sold = 0;
  std::int64_t revenue = 0;
  std::vector<address> bidders = {};
  THRONG_STATE(auctioneer, lots, lot, sold, revenue, bidders)

  void next_lot(context& self);
  void turn_away(context& self, const message<enrol>& mail) const { self.reply(mail, closed{}); }

  static constexpr auto cases() { return std::tuple{on<bid>().ignore()}; }
};

/// Waits for the winner's money.
struct collecting : auctioneer {
  message_id bill;
  THRONG_EXTENDS(collecting, auctioneer, bill)

  void bank(context& self, const message<payment>& mail) {
    revenue += mail->amount;
    ++sold;
    next_lot(self);
  }

  static constexpr auto cases() {
    return std::tuple{on<payment>(where(&header::in_reply_to, is_equal(own(&collecting::bill))))
                          .then<&collecting::bank>()};
  }
};

/// Has no case for enrolments, so those of latecomers wait for the next break.
struct selling : auctioneer {
  int price = 0;
  promise leader = {};
  THRONG_EXTENDS(selling, auctioneer, price, leader)

  void initialize(context& self) const {
    self.set_idle_timeout(steps{5});
    self.set_timeout(steps{100});
    call(self);
  }

  void call(context& self) const {
    for (const address each : bidders) {
      if (each != leader.asker) self.send(each, asking{lot, price + 10});
    }
  }

  void accept(context& self, const message<bid>& mail) {
    if (leader) self.reply(leader, outbid{});
    leader = self.defer(mail);
    price = mail->price;
    call(self);
  }

  /// The hammer falls when the room is silent, or when the lot has had its time.
  void idle(context& self) { timeout(self); }
  void timeout(context& self) {
    if (!leader) return next_lot(self);
    self.become<collecting>(auctioneer{*this}, self.reply_request(leader, invoice{price}));
  }

  static constexpr auto cases() {
    return std::tuple{on<bid>(where(&bid::lot, is_equal(own(&selling::lot))),
                              where(&bid::price, is_higher(own(&selling::price))))
                          .then<&selling::accept>()};
  }
};

/// The break before a lot, which lasts until nobody has enrolled for a while.
struct enrolling : auctioneer {
  THRONG_EXTENDS(enrolling, auctioneer)

  void initialize(context& self) const { self.set_idle_timeout(steps{5}); }
  void admit(context&, const message<enrol>& mail) { bidders.push_back(mail.sender); }
  void idle(context& self) const { self.become<selling>(auctioneer{*this}); }

  static auto cases() {
    return std::tuple{
        on<enrol>(where(&enrol::region, is_one_of("uk", "ch") || matches(regex("eu-.*"))))
            .then<&enrolling::admit>(),
        on<enrol>().then<&enrolling::turn_away>()};
  }
};

struct closing : auctioneer {
  THRONG_EXTENDS(closing, auctioneer)

  void initialize(context& self) const {
    for (const address each : bidders) self.send(each, closed{});
  }

  static constexpr auto cases() { return std::tuple{on<enrol>().then<&closing::turn_away>()}; }
};

void auctioneer::next_lot(context& self) {
  if (++lot < lots) return self.become<enrolling>(*this);
  self.become<closing>(*this);
}

}  // namespace

void examples::auction(model& m) {
  const int bidders = m.parameter("bidders", 20, "bidders, some of whom come late", {.low = 0});
  const int lots = m.parameter("lots", 3, "lots for sale", {.low = 1});
  m.require_memory(bidders, 200, "bidders and their mail");

  const address house = m.spawn<enrolling>(make<auctioneer>(lots));
  m.spawn_many<bidder>(static_cast<std::uint64_t>(bidders),
                       [=](std::uint64_t, const population&) { return make<bidder>(house); });

  const auto houses = m.actors<auctioneer>();
  m.result("sold", [=] { return houses.sum(&auctioneer::sold); });
  m.result("revenue", [=] { return houses.sum(&auctioneer::revenue); });
}
