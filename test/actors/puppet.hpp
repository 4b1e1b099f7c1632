#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "throng/throng.hpp"

// One behavior that does what a test's script says, so that a test reads from top to bottom.

namespace throng::test {

struct note {
  std::string text;
  THRONG_STATE(note, text)
};

/// A puppet has no case for this, so it waits.
struct riddle {
  int number = 0;
  THRONG_STATE(riddle, number)
};

/// A header, as state.
struct receipt {
  message_id id;
  address sender;
  address receiver;
  std::uint64_t time = 0;
  bool needs_reply = false;
  message_id in_reply_to;
  THRONG_STATE(receipt, id, sender, receiver, time, needs_reply, in_reply_to)
};

struct puppet;

/// What a puppet does, after it has written the event in its diary.
struct script {
  using cue = std::function<void(puppet&, context&)>;

  cue start = [](puppet&, context&) {};
  std::function<void(puppet&, context&, const message<note>&)> hear = [](auto&...) {};
  cue timeout = [](puppet&, context&) {};
  cue idle = [](puppet&, context&) {};
};

struct puppet : behavior {
  std::size_t role = 0;
  /// The first actors, by role.
  std::vector<address> cast = {};
  /// Each event as `step:what`, with spaces between.
  std::string diary = {};
  std::vector<receipt> heard = {};
  // These are the scripts' own.
  std::vector<message_id> sent = {};
  std::vector<std::uint64_t> numbers = {};
  promise debt = {};
  THRONG_STATE(puppet, role, cast, diary, heard, sent, numbers, debt)

  void write(const context& self, const std::string& event) {
    diary += (diary.empty() ? "" : " ") + std::to_string(self.now()) + ":" + event;
  }
  void write(const context& self, const std::string& event, const header& mail) {
    write(self, event);
    heard.push_back(
        {mail.id, mail.sender, mail.receiver, mail.time, mail.needs_reply, mail.in_reply_to});
  }
  const script& part(const context& self) const {
    return self.shared<std::vector<script>>().at(role);
  }

  void initialize(context& self) { part(self).start(*this, self); }
  void timeout(context& self) {
    write(self, "timeout");
    part(self).timeout(*this, self);
  }
  void idle(context& self) {
    write(self, "idle");
    part(self).idle(*this, self);
  }
  void hear(context& self, const message<note>& mail) {
    write(self, mail->text, mail);
    part(self).hear(*this, self, mail);
  }
  void give_up(context& self, const message<no_reply>& mail) {
    write(self, mail->receiver_died ? "no_reply(died)" : "no_reply", mail);
  }
  void mourn(context& self, const message<down>& mail) {
    write(self, mail->failed ? "down(" + mail->cause + ")" : "down", mail);
  }

  static constexpr auto cases() {
    return std::tuple{on<note>().then<&puppet::hear>(), on<no_reply>().then<&puppet::give_up>(),
                      on<down>().then<&puppet::mourn>()};
  }
};

/// The base for a puppet's next behavior, which must not start the script again.
struct understudy : puppet {
  THRONG_EXTENDS(understudy, puppet)

  void initialize(context&) {}
};

struct outcome {
  std::vector<address> cast;
  std::map<address, puppet> alive;
  totals counts;
  std::string digest;

  const puppet& operator[](std::size_t role) const { return alive.at(cast.at(role)); }
};

/// Runs one puppet for each script, all in one block.
inline outcome play_once(const std::vector<script>& scripts, std::uint64_t length,
                         const settings& options) {
  outcome result;
  std::optional<census<puppet>> puppets;
  const auto build = [&](model& m) {
    m.share(scripts);
    const auto members = [](const population& all) {
      std::vector<address> addresses(all.size());
      for (std::size_t i = 0; i != addresses.size(); ++i) addresses[i] = all[i];
      return addresses;
    };
    result.cast =
        members(m.spawn_many<puppet>(scripts.size(), [&](std::size_t role, const population& all) {
          return make<puppet>(role, members(all));
        }));
    puppets = m.actors<puppet>();
  };
  simulation run{build, options};
  run.do_all(length);
  puppets->for_each([&](address at, const puppet& actor) { result.alive[at] = actor; });
  result.counts = run.totals();
  result.digest = run.digest().value();
  return result;
}

/// As `play_once`, and checks that reloading every actor after each turn changes nothing.
inline outcome play(const std::vector<script>& scripts, std::uint64_t length = 30,
                    settings options = {.threads = 1}) {
  outcome plain = play_once(scripts, length, options);
  options.verify = true;
  const outcome verified = play_once(scripts, length, options);
  CHECK(verified.digest == plain.digest);
  CHECK(verified.counts == plain.counts);
  return plain;
}

/// The text of the `run_error` that the scripts end in, if they do.
inline doctest::String failure_of(const std::vector<script>& scripts,
                                  const settings& options = {.threads = 1}) {
  try {
    play_once(scripts, 30, options);
  } catch (const run_error& error) {
    return error.what();
  }
  return {};
}

/// A script that mails role 0 a note for each step, due then.
inline script prompter(const std::multimap<int, std::string>& notes) {
  return {.start = [=](puppet& me, context& self) {
    for (const auto& [step, text] : notes) self.send(me.cast[0], note{text}, steps{step});
  }};
}

}  // namespace throng::test
