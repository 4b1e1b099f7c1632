#include "throng/spaces/space.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <tuple>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "throng/schedulers/thread_limits.hpp"
#include "throng/spaces/checkpoints/archivist.hpp"
#include "throng/spaces/real_time/relay.hpp"
#include "throng/spaces/services/catalog.hpp"
#include "throng/spaces/services/figure_source.hpp"
#include "throng/spaces/steps/lockstep.hpp"
#include "throng/spaces/steps/phases.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

void check(const settings& options) {
  if (options.threads > settings::max_threads) {
    throw input_error(
        fmt::format("threads is at most {}, not {}", settings::max_threads, options.threads));
  }
  if ((options.max_live != 0 || options.max_memory != 0) && options.clock == clock_kind::real) {
    throw input_error("max-live and max-memory need the step clock, not the real one");
  }
  if (options.parking == parking_kind::admit && options.clock == clock_kind::real) {
    throw input_error("parking admit needs the step clock, not the real one");
  }
  if (options.max_live != 0 && options.threading == threading_kind::active) {
    throw input_error("max-live needs passive threading, as an active actor is never parked");
  }
  if (!(options.step_seconds >= 1e-6 && options.step_seconds <= 86'400)) {
    throw input_error(
        fmt::format("step-seconds is from 0.000001 to 86400, not {}", options.step_seconds));
  }
}

/// Fills in what depends on the settings of all spaces.
void agree_on(rules& made, cluster& spaces) {
  const bool has_cap = made.options.max_live != 0 || made.options.max_memory != 0;
  const std::tuple ours{made.options.threading, made.options.balance, made.options.parking,
                        has_cap};
  for (const auto& [threading, balance, parking, is_capped] : spaces.gather_values(ours)) {
    if (parking != made.options.parking) throw input_error("all spaces need the same parking");
    made.threading.push_back(threading);
    made.options.balance = made.options.balance && balance;
    made.is_any_capped = made.is_any_capped || is_capped;
  }
  // Who is admitted depends on where blocks are, which must then not depend on timing.
  if (made.admits()) made.options.balance = false;
}

rules rules_for(settings&& options, cluster& spaces, archivist* archive) try {
  if (archive != nullptr && !options.resume.empty()) options = archive->recall(std::move(options));
  if (options.threads == 0) options.threads = usable_cores();
  check(options);
  const auto step =
      std::chrono::round<wall_ticks>(std::chrono::duration<double>{options.step_seconds});
  const tick ticks_per_step =
      options.clock == clock_kind::real ? static_cast<tick>(step.count()) : 1;
  rules made{
      .options = std::move(options), .ticks_per_step = ticks_per_step, .space = spaces.rank()};
  agree_on(made, spaces);
  made.services = standard_services(made.options.clock);
  return made;
} catch (...) {
  spaces.abort(std::current_exception());
  throw;
}

}  // namespace

space::space(settings options, bool hollow)
    : spaces_(std::make_unique<cluster>(hollow ? nullptr : options.links, meters_)),
      archive_(hollow ? nullptr : std::make_unique<archivist>(*this)),
      rules_(rules_for(std::move(options), *spaces_, archive_.get())),
      hollow_(hollow),
      schedulers_{{"fifo", {}}, {"shuffled", [](const mail_route& route) { return route.chance; }}},
      staff_(rules_.options.threads),
      crew_(staff_, threads_within_cap(rules_.options)),
      stage_(rules_, staff_, meters_),
      shift_(rules_, crew_, stage_.parking()),
      director_block_{.identity = {}, .births = {.lease = stage_.ids().lease()}},
      director_(rules_, 0),
      lockstep_(std::make_unique<lockstep>(rules_, stage_, *spaces_)),
      phases_(std::make_unique<phases>(rules_, stage_, shift_, *lockstep_, *spaces_)),
      step_clock_(rules_, stage_, shift_, *lockstep_, *this) {
  if (rules_.options.clock == clock_kind::real) {
    relay_ = std::make_unique<relay>(rules_, stage_, staff_, *spaces_);
  }
  rules_.shared.add(&shared_key<figure_source>, std::make_shared<figure_source>(meters_, rules_));
  rules_.overflow = stage_.parking().overflow();
  if (const settings& given = rules_.options; spaces_->size() > 1 && given.max_memory != 0) {
    given.links->spill_into(given.spill_dir);
  }
  serve_fetches();
}

space::~space() { spaces_->leave(); }

clock& space::time() { return relay_ ? static_cast<clock&>(*relay_) : step_clock_; }

void space::abort(const std::exception_ptr& error) noexcept { spaces_->abort(error); }

totals space::counts() const { return relay_ ? relay_->counts() : lockstep_->counts(); }

std::vector<space_figures> space::per_space() {
  return spaces_->gather_values(figure_source{meters_, rules_}.read());
}

void space::add_service(const std::string& name, const behavior_type& type, bool mandatory) {
  if (setup_rounds_ != 0) throw std::logic_error("services are added before settle");
  if (std::ranges::find(rules_.services, name, &service::name) != rules_.services.end()) {
    throw input_error(fmt::format("there is a service named '{}' already", name));
  }
  rules_.services.push_back({name, &type, mandatory});
}

void space::add_scheduler(const std::string& name, scheduler rank) {
  if (!schedulers_.emplace(name, std::move(rank)).second) {
    throw input_error(fmt::format("there is a scheduler named '{}' already", name));
  }
}

void space::apply_choices() {
  const auto chosen = schedulers_.find(options().scheduler);
  if (chosen == schedulers_.end()) {
    std::string names;
    for (const auto& entry : schedulers_) names += (names.empty() ? "" : ", ") + entry.first;
    throw input_error(
        fmt::format("unknown scheduler '{}': there are {}", options().scheduler, names));
  }
  rules_.rank = chosen->second;
  choose_services(rules_);
}

}  // namespace throng::detail
