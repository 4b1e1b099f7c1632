#include "throng/cli/output/bookmark.hpp"

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>
#include <utility>

#include "throng/cli/request/values.hpp"
#include "throng/cli/system/text.hpp"

namespace throng::cli {
namespace {

/// The last bytes of the series up to `end`; none if it is not that long.
std::string series_before(std::uint64_t end, const std::filesystem::path& folder) {
  std::string tail(std::min<std::uint64_t>(end, 1024), '\0');
  std::ifstream series(folder / series_name, std::ios::binary);
  series.seekg(static_cast<std::streamoff>(end - tail.size())).read(tail.data(), std::ssize(tail));
  return series ? tail : "";
}

/// Where the whole rows before step `end` stop, given that a row starts at `offset`.
std::uint64_t end_of_rows(const std::filesystem::path& folder, std::uint64_t offset,
                          std::uint64_t end) {
  std::ifstream series(folder / series_name, std::ios::binary);
  series.seekg(static_cast<std::streamoff>(offset));
  for (std::uint64_t step = 0; series >> step && step < end;) {
    bool is_quoted = false;
    for (char c = 0; series.get(c) && (c != '\n' || is_quoted);) is_quoted ^= c == '"';
    if (series) offset = static_cast<std::uint64_t>(series.tellg());
  }
  return offset;
}

}  // namespace

std::optional<bookmark> bookmark::among(const checkpoint_notes& notes) {
  if (!notes.contains("records.identity")) return std::nullopt;
  const auto count = [&](const std::string& name) {
    return to_count({name, notes.at(name), name});
  };
  bookmark mark{.identity = notes.at("records.identity"),
                .placed_at = count("records.placed-at"),
                .step = count("records.step"),
                .series_size = count("records.series-size"),
                .series_tail = notes.at("records.series-tail")};
  std::istringstream names(notes.at("records.files"));
  for (std::string name; std::getline(names, name, '/');) mark.files.push_back(name);
  return mark;
}

void bookmark::add_to(checkpoint_notes& notes) const {
  notes["records.identity"] = identity;
  notes["records.placed-at"] = std::to_string(placed_at);
  notes["records.step"] = std::to_string(step);
  notes["records.files"] = joined(files, "/");
  notes["records.series-size"] = std::to_string(series_size);
  notes["records.series-tail"] = series_tail;
}

void bookmark::note_series_tail(const std::filesystem::path& folder) {
  series_tail = series_before(series_size, folder);
}

bool bookmark::is_of(const std::filesystem::path& folder) const {
  if (series_tail.empty() != (series_size == 0)) return false;
  return is_signed_by(folder, identity) && series_before(series_size, folder) == series_tail;
}

void bookmark::extend(const std::filesystem::path& folder, std::uint64_t end,
                      const name_test& is_record) {
  std::set<std::pair<std::uint64_t, std::string>> further;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder)) {
    const std::string name = file.filename();
    if (name == series_name || !is_record(name)) continue;
    std::uint64_t taken = end;
    std::istringstream(name.substr(name.rfind('-') + 1)) >> taken;
    if (taken >= step && taken < end) further.emplace(taken, name);
  }
  for (const auto& [taken, name] : further) files.push_back(name);
  series_size = end_of_rows(folder, series_size, end);
  note_series_tail(folder);
}

}  // namespace throng::cli
