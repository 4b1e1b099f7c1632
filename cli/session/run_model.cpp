#include "throng/cli/session/run_model.hpp"

#include <atomic>
#include <cstdio>
#include <memory>

#include "throng/cli/launch/batch_system.hpp"
#include "throng/cli/launch/launcher.hpp"
#include "throng/cli/launch/lifeline.hpp"
#include "throng/cli/launch/membership.hpp"
#include "throng/cli/launch/notice.hpp"
#include "throng/cli/output/output_folder.hpp"
#include "throng/cli/request/checks.hpp"
#include "throng/cli/session/session.hpp"
#include "throng/cli/session/showing.hpp"
#include "throng/cli/system/console.hpp"
#include "throng/cli/system/signals.hpp"

namespace throng::cli {
namespace {

void erase_progress_for_good() {
  if (!has_status_line()) return;
  ::flockfile(stderr);  // Never unlocked, so that no frame is drawn before the process ends.
  show_status("");
}

std::string be_a_space(const named_model& model, const request& asked, role& part,
                       const std::string& advice_on_halt, std::stop_source halt = {}) {
  output_folder folder;
  const auto clean_up = [&] {
    folder.release();
    part.withdraw();
    erase_progress_for_good();
  };
  std::atomic<bool> can_wind_down = false;
  const exit_on_signal interruption(clean_up, [&] {
    if (can_wind_down) halt.request_stop();
    return halt.stop_requested();
  });
  // Once the handlers are gone, a signal would end the process with the folder still locked.
  const auto release = [](output_folder* claimed) { claimed->release(); };
  const std::unique_ptr<output_folder, decltype(release)> claim(&folder, release);
  // These outlive the report of a failure, which thus precedes the others' news that we have left.
  std::optional<membership> member;
  std::optional<session> sitting;
  std::optional<showing> show;
  try {
    if (part.is_first() && asked.out) {
      folder.claim(part.folders().stand_in(*asked.out), asked.overwrite,
                   !asked.options.resume.empty());
    }
    if (!part.is_alone()) allow_all_descriptors();
    member.emplace(model, asked, part, clean_up);
    can_wind_down = asked.checkpoint.has_value();
    const report run =
        asked.view
            ? show.emplace(model, asked, member->options(), part, folder, can_wind_down)
                  .run(halt.get_token())
            : sitting.emplace(model, asked, member->options(), part, folder).run(halt.get_token());
    if (!part.is_first()) return "";
    return asked.json ? json_text(run) : summary_text(run);
  } catch (...) {
    failure fault = current_failure();
    if (fault.status == can_resume) fault.cause += advice_on_halt;
    part.report(fault);
    throw reported_failure{fault.status};
  }
}

}  // namespace

std::string run_model(const invocation& call, const named_model& model,
                      std::span<const std::string_view> flag_words) {
  if (!flag_words.empty() && flag_words.back() == launched_flag) {
    const std::stop_source halt;
    mirror folders;
    const invitation card = attach_to_launcher(halt, folders);
    const request asked = fitted_to(model, make_request(card.arguments));
    const auto part = launched_role(call.program, asked.where, card, folders);
    std::string text = be_a_space(model, asked, *part, "", halt);  // The launcher gives advice.
    tell_launcher({notice::finished});
    return text;
  }
  const request asked = fitted_to(model, read_request(flag_words));
  if (!asked.where.job_dir && !asked.where.coordinator && is_first_of_several_tasks()) {
    // No error, since a script may have given each task a run of its own.
    print_error(
        call.program,
        "each task does a whole run by itself; to make them the spaces of one, add --job-dir DIR");
  }
  if (!asked.where.needs_launcher()) {
    return be_a_space(model, asked, *role_for(call.program, asked.where),
                      how_to_go_on(call, asked));
  }
  allow_all_descriptors();
  launch(call, asked);
  return "";
}

}  // namespace throng::cli
