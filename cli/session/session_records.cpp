// Whether a run goes on with the records of its output folder, or begins anew there.

#include <functional>

#include <fmt/format.h>

#include "throng/cli/output/record_names.hpp"
#include "throng/cli/session/session.hpp"

namespace throng::cli {

std::optional<bookmark> session::prepare_output() {
  const request& asked = run_.in_force;
  const bool writes = part_.is_first() && asked.out;
  const bool is_same_run = resumed_ && !resumed_->is_branch;
  std::optional<bookmark> saved = is_same_run ? bookmark::among(resumed_->notes) : std::nullopt;
  if (saved && sim_.is_true_anywhere(writes && saved->is_of(out()))) return take_up_records(*saved);
  if (!part_.is_first()) return std::nullopt;

  if (!writes) {
    if (saved && asked.checkpoint) {
      part_.say(fmt::format("without --out, this run's records will have a gap after step {}",
                            saved->placed_at));
    }
    return saved;
  }
  bookmark start = begin_records();
  if (is_same_run) {
    part_.say(fmt::format("{} lacks this run's earlier records, so they begin at step {}",
                          asked.out->string(), start.step));
  }
  return start;
}

bookmark session::take_up_records(bookmark saved) {
  const bool has_gap = saved.placed_at != sim_.step();
  if (part_.is_first()) {
    if (has_gap) saved.extend(out(), sim_.step(), is_record());
    folder_.take_up(saved.files);
    folder_.make_room(sim_.output_names(), is_record());
    if (has_gap) {
      part_.say(fmt::format("the run went from step {} to {} without --out, so {} may have a gap",
                            saved.placed_at, sim_.step(), run_.in_force.out.value().string()));
    }
  }
  if (has_gap) saved.step = sim_.step();
  return saved;
}

bookmark session::begin_records() {
  folder_.make_room(sim_.output_names(), is_record());
  return {.identity = run_.in_force.checkpoint ? folder_.sign() : "", .step = sim_.step()};
}

std::filesystem::path session::out() const {
  return part_.folders().stand_in(run_.in_force.out.value());
}

name_test session::is_record() const { return std::bind_front(is_recorded_as, std::cref(sim_)); }

}  // namespace throng::cli
