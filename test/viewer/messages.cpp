#include "test/viewer/client.hpp"

namespace throng::test {
namespace {

struct withdraw {
  std::int32_t amount = 0;
  THRONG_STATE(withdraw, amount)
};

struct balance {
  std::int32_t left = 0;
  THRONG_STATE(balance, left)
};

struct complaint {
  std::string text;
  THRONG_STATE(complaint, text)
};

struct bank : behavior {
  std::int32_t funds = 100;
  THRONG_STATE(bank, funds)
  static constexpr steps period{2};

  void initialize(context& self) const {
    self.send(space_address(0), services::bind_name{"bank"});
    self.send(self.address(), complaint{"early"});
    self.set_idle_timeout(steps{5000});
    self.migrate(2);
  }
  void timeout(context& /*self*/) const {}
  void idle(context& /*self*/) const {}
  void pay(context& self, const message<withdraw>& mail) {
    self.reply(mail, balance{funds -= mail->amount});
  }
  static constexpr auto cases() { return std::tuple{on<withdraw>().then<&bank::pay>()}; }
};

void banking(model& m) { m.spawn<bank>(); }

const json five{{"to", "bank"}, {"type", "withdraw"}, {"fields", {{"amount", 5}}}};

TEST_CASE(
    "a named actor answers a message from outside, wherever it has gone and under either clock") {
  for (const clock_kind clock : {clock_kind::steps, clock_kind::real}) {
    for (const unsigned spaces : {1U, 3U}) {
      CAPTURE(spaces);
      watched run(banking, spaces, {.threads = 2, .clock = clock});
      for (int left = 1000; left != 0 && run.web.get("names").empty(); --left)
        run.web.control("step");
      const json sent = run.web.post("messages", five);
      CHECK(sent == json{{"id", 1}, {"reply", nullptr}});
      run.web.control("speed", {{"speed", 500}});
      run.web.control("continue");
      const json reply = run.web.get("messages/1?wait=10")["reply"];
      CHECK(reply == json{{"type", "balance"},
                          {"sender", run.web.get("names")["bank"]},
                          {"fields", {{"left", 95}}}});
      CHECK(run.web.post("messages", five)["reply"]["fields"]["left"] == 90);
    }
  }
}

TEST_CASE("a request that the run ends without answering gets a no_reply") {
  watched run(banking, 1, {.threads = 1}, 5);
  run.web.control("step", {{"steps", 4}});
  run.web.post("messages", five);
  run.web.control("step");
  CHECK(run.web.get("messages/1")["reply"]["type"] == "no_reply");
}

TEST_CASE("an actor shows its fields, timers, waiting mail and cases") {
  watched run(banking, 3);
  run.web.control("step", {{"steps", 4}});
  const json about = run.web.get("actor?name=bank");
  CHECK(about["space"] == 2);
  CHECK(about["fields"] == json{{"funds", 100}});
  CHECK(about["timers"] == json{{"timeout", nullptr}, {"idle", 5000}, {"period", 2}});
  CHECK(about["waiting_mail"] == json::array({{{"type", "complaint"},
                                               {"sender", about["address"]},
                                               {"step", 1},
                                               {"fields", {{"text", "early"}}}}}));
  CHECK(about["accepts"] == json::array({{{"type", "withdraw"}, {"fields", {{"amount", 0}}}}}));
  CHECK(run.web.get("actor?x=0&y=0") == about);
}

TEST_CASE("a message that cannot be sent says why, and changes nothing") {
  watched run(banking);
  run.web.control("step", {{"steps", 4}});
  const auto error_with = [&](const json& change) {
    json message = five;
    message.update(change);
    return doctest::String{run.web.post("messages", message).value("error", "").c_str()};
  };
  CHECK(error_with({{"to", "bnak"}}) == doctest::Contains("did you mean 'bank'"));
  CHECK(error_with({{"to", "99.1"}}) == doctest::Contains("no actor 99.1"));
  CHECK(error_with({{"type", "withdrew"}}) == doctest::Contains("did you mean 'withdraw'"));
  CHECK(error_with({{"fields", {{"amount", "all"}}}}) == doctest::Contains("withdraw.amount"));
  run.web.control("step", {{"steps", 4}});
  CHECK(run.web.get("actor?name=bank")["fields"]["funds"] == 100);
}

}  // namespace
}  // namespace throng::test
