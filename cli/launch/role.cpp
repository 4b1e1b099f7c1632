#include "throng/cli/launch/role.hpp"

#include "throng/cli/system/console.hpp"
#include "throng/schedulers/thread_limits.hpp"

namespace throng::cli {

// NOLINTNEXTLINE(performance-unnecessary-value-param): overrides fill it in.
std::shared_ptr<network> role::join(job /*wanted*/) { return nullptr; }

unsigned role::cores() const { return detail::usable_cores(); }

status_sink role::status_line() const { return has_status_line() ? show_status : nullptr; }

void role::report(failure fault) {
  fault.cause = folders().as_typed(fault.cause);
  std::call_once(reported_, [&] { tell(fault); });
}

void role::report_refusal(const std::string& text) { say(text); }

void role::report_loss(unsigned /*space*/, const std::string& text) { say(text); }

void role::tell(const failure& fault) { say(fault.cause); }

void role::say(const std::string& text) const { interject(program_, text); }

std::unique_ptr<role> role_for(const std::string& program, const deployment& where) {
  if (where.job_dir) return batch_role(program, where);
  if (where.coordinator) return manual_role(program, where);
  return std::make_unique<role>(program);
}

}  // namespace throng::cli
