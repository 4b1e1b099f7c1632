#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "throng/cli/launch/invitation.hpp"
#include "throng/cli/launch/notice.hpp"
#include "throng/cli/output/mirror.hpp"
#include "throng/cli/output/progress.hpp"
#include "throng/cli/system/failure.hpp"

namespace throng::cli {

/// All that depends on how a space was started: how it finds the others, and who hears from it.
/// This base is a process that runs alone.
class role {
public:
  explicit role(std::string program) : program_(std::move(program)) {}
  virtual ~role() = default;

  const std::string& program() const { return program_; }
  /// Whether it is space 0, which prints the report and writes the files.
  virtual bool is_first() const { return true; }
  virtual bool is_alone() const { return true; }
  /// Where it finds the folders that the user named.
  virtual mirror& folders() { return own_folders_; }
  /// Fills in where `wanted` meets and as whom, and joins it.
  virtual std::shared_ptr<network> join(job wanted);
  /// Its share of this machine's cores, once it has joined.
  virtual unsigned cores() const;
  virtual status_sink status_line() const;

  // Any thread may call the rest.

  /// Only the first failure is told, since the others follow from it.
  void report(failure fault);
  virtual void report_refusal(const std::string& text);
  /// The run goes on without that space.
  virtual void report_loss(unsigned space, const std::string& text);
  /// Tells a launcher how far the run has come.
  virtual void report_milestone(notice::kind_type /*reached*/) {}
  void say(const std::string& text) const;
  /// Removes what it has put out for the others to find.
  virtual void withdraw() noexcept {}

protected:
  virtual void tell(const failure& fault);

private:
  std::string program_;
  mirror own_folders_;
  std::once_flag reported_;
};

/// The role that the flags give a process that no launcher started.
std::unique_ptr<role> role_for(const std::string& program, const deployment& where);

std::unique_ptr<role> launched_role(const std::string& program, const deployment& where,
                                    const invitation& card, mirror& folders);
/// Under mpirun or srun.
std::unique_ptr<role> batch_role(const std::string& program, const deployment& where);
/// Started by hand.
std::unique_ptr<role> manual_role(const std::string& program, const deployment& where);

}  // namespace throng::cli
