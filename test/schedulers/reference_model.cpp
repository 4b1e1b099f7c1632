#include "test/schedulers/reference_model.hpp"

#include <cstdint>
#include <vector>

#include "test/schedulers/reference_actions.hpp"
#include "throng/engine/model.hpp"

namespace throng::test::reference {

void player::initialize(context& self) { play(self, *this, trigger::initialize); }
void player::timeout(context& self) { play(self, *this, trigger::timeout); }
void player::idle(context& self) { play(self, *this, trigger::idle); }

template <class Content>
void player::take(context& self, const message<Content>& mail) {
  play(self, *this, mail);
}

namespace {

struct grave {
  address actor;
  std::vector<event> trace;
  THRONG_STATE(grave, actor, trace)
};

/// Watches everyone, so that no exception fails the run. It sends nothing, so no player can tell.
struct ledger : behavior {
  std::vector<birth> births;
  std::vector<grave> graves;
  std::uint64_t downs = 0;
  std::map<address, detail::block_id> migrant_blocks;
  std::uint64_t postcards = 0;
  THRONG_STATE(ledger, births, graves, downs, migrant_blocks, postcards)

  void enter(context& self, const message<birth>& mail) {
    births.push_back(mail.content);
    self.watch(mail->newborn);
  }
  void bury(context&, const message<last_words>& mail) {
    graves.push_back({mail.sender, mail->trace});
  }
  void mourn(context&, const message<down>&) { ++downs; }
  void locate(context&, const message<postcard>& mail) {
    ++postcards;
    if (mail.id.source != detail::block_of(mail.sender))
      migrant_blocks[mail.sender] = mail.id.source;
  }

  static constexpr auto cases() {
    return std::tuple{on<birth>().then<&ledger::enter>(), on<last_words>().then<&ledger::bury>(),
                      on<down>().then<&ledger::mourn>(), on<postcard>().then<&ledger::locate>()};
  }
};

template <class Behavior>
void found(model& m, const program& code, kind role, address book, std::vector<address>& founders) {
  const std::uint64_t first = founders.size();
  const auto first_state = [&](std::uint64_t index, const population& all) {
    const auto address_of = [&](auto i) { return i < first ? founders[i] : all[i - first]; };
    return Behavior{{{}, founder(code, first + index, address_of), role, book}};
  };
  const auto made = m.spawn_many<Behavior>(code.founders_per_kind, first_state, {code.block_size});
  for (std::uint64_t i = 0; i != made.size(); ++i) founders.push_back(made[i]);
}

outcome read_outcome(census<player> players, census<ledger> books, const totals& sums) {
  outcome result;
  result.totals = sums;
  players.for_each([&](address at, const player& actor) {
    result.traces[at] = actor.me.trace;
    result.survivors[at] = actor.role;
  });
  books.for_each([&](address, const ledger& book) {
    for (const birth& each : book.births) result.addresses[each.name] = each.newborn;
    for (const grave& each : book.graves) result.traces[each.actor] = each.trace;
    // The ledger is no part of the program.
    result.totals.actors -= 1;
    result.totals.messages -= book.births.size() + book.graves.size() + book.downs + book.postcards;
    result.migrant_blocks = book.migrant_blocks;
  });
  return result;
}

}  // namespace

model_function model_of(const program& code, outcome_reader& read) {
  return [code, &read](model& m) {
    m.share(code);
    m.default_steps(last_step);
    const address book = m.spawn<ledger>();
    std::vector<address> founders;
    found<plain>(m, code, kind::plain, book, founders);
    found<ticking>(m, code, kind::ticking, book, founders);
    found<picky>(m, code, kind::picky, book, founders);
    for (std::uint64_t i = 0; i != founders.size(); ++i) {
      m.send(book, birth{i, founders[i]});
      m.send(founders[i], ping{value_limit, founders[founders.size() - 1 - i]});
    }
    read = std::bind_front(read_outcome, m.actors<player>(), m.actors<ledger>());
  };
}

outcome simulate(const program& code, const settings& options) {
  outcome_reader read;
  simulation run{model_of(code, read), options};
  run.do_all(last_step);
  outcome result = read(run.totals());
  result.digest = run.digest().value();
  return result;
}

}  // namespace throng::test::reference
