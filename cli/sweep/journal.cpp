#include "throng/cli/sweep/journal.hpp"

#include <algorithm>
#include <fstream>
#include <limits>

#include "throng/cli/sweep/lines.hpp"

namespace throng::cli::sweep {
namespace {

constexpr std::uint64_t nowhere = std::numeric_limits<std::uint64_t>::max();

/// Returns where the last whole line ends.
std::uint64_t read_outcomes(const std::filesystem::path& path, const auto& visit) {
  if (!std::filesystem::exists(path)) return 0;
  std::ifstream file(path, std::ios::binary);
  std::uint64_t offset = 0;
  Outcome outcome;
  for (std::string line; std::getline(file, line) && !file.eof(); offset += line.size() + 1) {
    if (read_line(line, outcome)) visit(outcome, offset);
  }
  if (!file.eof()) detail::throw_unreadable(path);
  return offset;
}

}  // namespace

journal::journal(std::filesystem::path path, std::uint64_t runs)
    : path_(std::move(path)), offsets_(runs, nowhere), has_succeeded_(runs) {
  size_ = read_outcomes(path_, [&](const Outcome& outcome, std::uint64_t offset) {
    if (outcome.run() < runs) note(outcome, offset);
  });
}

bool journal::has_only_failures(const std::filesystem::path& path) {
  std::map<bool, std::uint64_t> by_success;
  read_outcomes(path, [&](const Outcome& outcome, std::uint64_t) {
    ++by_success[outcome.status() == Outcome::OK];
  });
  return by_success[true] == 0 && by_success[false] != 0;
}

void journal::note(const Outcome& outcome, std::uint64_t offset) {
  offsets_[outcome.run()] = offset;
  has_succeeded_[outcome.run()] = outcome.status() == Outcome::OK;
  if (outcome.status() != Outcome::OK) return;
  const auto cost = [](const Outcome& run) { return std::pair{run.was_resumed(), run.seconds()}; };
  if (!outcome.digest().empty() && (!witness_ || cost(outcome) < cost(*witness_)))
    witness_ = outcome;
  for (int nth = 0; nth < outcome.results_size(); ++nth) {
    const std::pair seen{outcome.run(), nth};
    auto& first = results_.try_emplace(outcome.results(nth).name(), seen).first->second;
    first = std::min(first, seen);
  }
}

std::vector<std::string> journal::result_names() const {
  std::vector<std::string> names;
  for (const auto& [name, first] : results_) names.push_back(name);
  std::ranges::sort(names, {}, [this](const std::string& name) { return results_.at(name); });
  return names;
}

void journal::for_each(detail::function_ref<void(const Outcome&)> visit) {
  flush();
  std::ifstream file(path_, std::ios::binary);
  std::uint64_t position = 0;
  std::string line;
  Outcome outcome;
  for (const std::uint64_t offset : offsets_) {
    if (offset == nowhere) continue;
    if (offset != position) file.seekg(static_cast<std::streamoff>(offset));
    if (!std::getline(file, line) || !read_line(line, outcome)) {
      throw run_error(path_.string() + " was changed while the sweep ran");
    }
    position = offset + line.size() + 1;
    visit(outcome);
  }
}

void journal::add(const Outcome& outcome) {
  if (!file_) size_ == 0 ? file_.emplace(path_) : file_.emplace(path_, size_);
  const std::string line = to_line(outcome) + '\n';
  file_->write(line);
  note(outcome, size_);
  size_ += line.size();
}

void journal::flush() {
  if (file_) file_->flush();
}

void journal::sync() {
  if (file_) file_->sync();
}

}  // namespace throng::cli::sweep
