#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <sweep.pb.h>

#include "throng/support/function_ref.hpp"
#include "throng/support/output_file.hpp"

namespace throng::cli::sweep {

/// The outcomes of a sweep, in a file that only grows. A run's last line counts. One that is torn
/// or damaged is passed over, which leaves its run to be done again.
class journal {
public:
  /// Reads what the file holds, if it exists.
  journal(std::filesystem::path path, std::uint64_t runs);

  /// Whether the file has failures and nothing else.
  static bool has_only_failures(const std::filesystem::path& path);

  bool has_succeeded(std::uint64_t run) const { return has_succeeded_[run]; }
  /// Of the runs that have a digest, the one that is likely to be quickest to repeat.
  const std::optional<Outcome>& witness() const { return witness_; }
  /// In the order in which they first appear, by run.
  std::vector<std::string> result_names() const;
  /// In the order of the runs.
  void for_each(detail::function_ref<void(const Outcome&)> visit);

  void add(const Outcome& outcome);
  /// After this, what has been added outlives the process.
  void flush();
  /// After this, it outlives the machine too.
  void sync();

private:
  void note(const Outcome& outcome, std::uint64_t offset);

  std::filesystem::path path_;
  std::uint64_t size_ = 0;
  std::optional<detail::output_file> file_;
  std::vector<std::uint64_t> offsets_;
  std::vector<bool> has_succeeded_;
  std::optional<Outcome> witness_;
  /// The run and the position of each name's first appearance.
  std::map<std::string, std::pair<std::uint64_t, int>> results_;
};

}  // namespace throng::cli::sweep
