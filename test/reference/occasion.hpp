#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "test/reference/behaviors.hpp"
#include "test/reference/diary.hpp"

namespace throng::test::reference {

/// Why a handler runs.
struct occasion {
  trigger cause = {};
  /// The reach of a collective call.
  int reach = 0;
  /// These are blank without mail.
  header mail = {};
  int value = 0;
  address introduces = {};
};

inline occasion upon(const header& mail, const ping& note) {
  return {trigger::ping, 0, mail, note.value, note.introduces};
}
inline occasion upon(const header& mail, const pong& note) {
  return {trigger::pong, 0, mail, note.value};
}
inline occasion upon(const header& mail, const no_reply& news) {
  return {trigger::no_reply, 0, mail, news.receiver_died};
}
inline occasion upon(const header& mail, const down& news) {
  return {trigger::down, 0, mail, news.failed};
}

/// What all the verbs of one handler work with. `Self` is the engine's context or the
/// interpreter's.
template <class Self>
struct handling {
  Self& self;
  mind& me;
  papers& open;
  const occasion& why;
  const program& code = *self.template shared<production>().code;
  diary& book = *self.template shared<production>().book;
  basic_random<std::uint64_t> random = random_for(code.seed, me.name, me.events);
  bool may_answer = static_cast<bool>(why.mail.id);
  bool has_become = false;

  void get_to_know(address other) { me.known[random.below(me.known.size())] = other; }

  /// The mind of a newborn, who gets some of this one's fuel.
  mind child(kind role) {
    mind young{random.bits(), role, self.now(), me.fuel / 4, me.ledger, me.known};
    young.known[0] = self.address();
    me.fuel -= young.fuel / 2;
    return young;
  }

  void announce(const mind& young, address newborn) {
    if (!newborn) return;
    book.note_address(young.name, newborn);
    self.send(me.ledger, birth{newborn});
    get_to_know(newborn);
  }
};

}  // namespace throng::test::reference
