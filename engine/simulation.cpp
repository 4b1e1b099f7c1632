#include "throng/engine/simulation.hpp"

#include <algorithm>

#include "throng/engine/simulation_parts.hpp"

namespace throng {

bool simulation::parts::is_over(const condition& is_done) {
  bool over = false;
  home.together([&] {
    over = std::ranges::any_of(endings, [](const auto& ends) { return ends(); }) ||
           (is_done && is_done());
  });
  return over;
}

void simulation::parts::run(std::optional<std::uint64_t> last, const condition& is_done) {
  detail::clock& time = home.time();
  if (home.options().clock == clock_kind::real) {
    if (!is_over(is_done)) time.run(last);
    return;
  }
  if (!is_done && endings.empty()) return time.run(last);
  const detail::step_clock& steps = home.simulated_time();
  for (time.run(time.step()); !steps.was_stopped() && !is_over(is_done);) {
    if (steps.next_step() > last.value_or(detail::end_of_time)) return time.run(last);
    time.run(steps.next_step());
  }
}

void simulation::parts::advance(std::optional<std::uint64_t> last, const condition& is_done) {
  const std::string complaint = jointly([&] {
    run(last, is_done);
    return home.complaint_of_caps();
  });
  if (!complaint.empty()) throw resource_error(complaint);
}

simulation::simulation(const model_function& build, settings options)
    : parts_(std::make_unique<parts>(build, parts::comparable(std::move(options), build), false)) {
  parts_->jointly([this] {
    parts_->home.act([this] { parts_->build(parts_->face); });
    parts_->building = false;
    parts_->check_arguments();
    parts_->home.start();
    if (!parts_->home.options().resume.empty()) parts_->resume();
  });
}

simulation::simulation(simulation&&) noexcept = default;
simulation& simulation::operator=(simulation&&) noexcept = default;
simulation::~simulation() = default;

void simulation::do_all(std::uint64_t count, const condition& is_done) {
  parts_->advance(step() + std::min(count, detail::end_of_time), is_done);
}

void simulation::run_until_quiet(const condition& is_done) {
  if (!is_done) require_an_end();
  parts_->advance(std::nullopt, is_done);
}

std::optional<std::uint64_t> simulation::next_step() const {
  if (options().clock == clock_kind::real) return step() + 1;
  const detail::tick next = parts_->home.simulated_time().next_step();
  return next != detail::never ? std::optional{next} : std::nullopt;
}

void simulation::stop() { parts_->home.time().stop(); }

bool simulation::was_stopped() const { return parts_->home.simulated_time().was_stopped(); }

std::uint64_t simulation::step() const { return parts_->home.time().step(); }

const settings& simulation::options() const { return parts_->home.options(); }

const model_description& simulation::description() const {
  return parts_->parameters.description();
}

totals simulation::totals() const { return parts_->home.counts(); }

std::optional<std::string> simulation::digest() const {
  parts_->require_sound();
  if (options().clock == clock_kind::real) return std::nullopt;
  detail::byte_buffer remembered;
  for (const detail::memory& each : parts_->memories) each.save(remembered);
  return parts_->jointly([&] { return parts_->home.digest(remembered.view()); });
}

std::vector<space_figures> simulation::per_space() const {
  return parts_->jointly([this] { return parts_->home.per_space(); });
}

void simulation::require_an_end() const {
  if (!parts_->home.acts_each_step() || !parts_->endings.empty()) return;
  throw input_error(
      "this model acts in every step, so it needs --steps, default_steps or stop_when");
}

bool simulation::is_true_anywhere(bool here) const {
  return parts_->jointly(
      [&] { return std::ranges::count(parts_->home.share(here ? "yes" : ""), "yes") != 0; });
}

}  // namespace throng
