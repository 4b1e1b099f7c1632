#include "throng/cli/launch/recovery.hpp"

#include <utility>

#include <fmt/format.h>

#include "throng/cli/launch/host_file.hpp"
#include "throng/cli/system/console.hpp"
#include "throng/cli/system/text.hpp"

namespace throng::cli {

recovery::recovery(std::string program, const request& asked)
    : program_(std::move(program)),
      asked_(asked),
      hosts_(asked.where.hosts ? read_host_file(*asked.where.hosts)
                               : std::vector<std::string>(*asked.where.spaces)) {}

// Space 0 may die between writing a checkpoint and saying so. Then the job starts as it did before,
// which costs time and nothing else.
std::vector<argument> recovery::arguments() const {
  std::vector<argument> given = asked_.given;
  if (owns_folders_) given.push_back({"overwrite", "true", "--overwrite"});
  if (has_checkpoint_) given.push_back({"resume", *asked_.checkpoint, "--checkpoint"});
  return given;
}

void recovery::heed(const notice& news) {
  has_gathered_ |= news.kind == notice::gathered;
  owns_folders_ |= news.kind == notice::under_way;
  has_checkpoint_ |= news.kind == notice::checkpointed;
  if (news.kind == notice::lingering || news.kind == notice::under_way)
    is_lingering_ = news.kind == notice::lingering;
  if (has_gathered_ && asked_.checkpoint) is_protected_ = true;
}

bool recovery::rolls_back(failure& fault, const std::deque<launched_process>& spaces) {
  // A model that throws would only throw again.
  const bool is_own = std::exchange(has_gathered_, false) && !fault.is_symptom && !fault.lost_space;
  if (!is_protected_ || is_own || fault.status != run_failed) return false;

  // A host whose space has merely died gets another, since the fault may not be its own.
  const bool is_unreachable = asked_.where.hosts && fault.lost_space &&
                              (fault.is_symptom || !spaces[*fault.lost_space].has_started());
  const bool is_first_news = !is_unreachable || fault.is_symptom;
  if (is_first_news && rollbacks_++ == asked_.max_rollbacks) {
    fault.cause += fmt::format("; --max-rollbacks {} allows no more", asked_.max_rollbacks);
    return false;
  }
  if (is_unreachable) leave_out(std::string{machine_of(hosts_[*fault.lost_space])});
  if (hosts_.empty()) return false;

  const bool resumes = has_checkpoint_ || !asked_.options.resume.empty();
  interject(program_, fmt::format("{}; rolling back to {}, on {}", fault.cause,
                                  resumes ? "the last checkpoint" : "the start",
                                  counted(hosts_.size(), "space")));
  return true;
}

void recovery::leave_out(const std::string& host) {
  std::erase_if(hosts_, [&](const std::string& each) { return machine_of(each) == host; });
}

}  // namespace throng::cli
