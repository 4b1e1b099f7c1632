#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "throng/cli/sweep/factors.hpp"
#include "throng/io/tables/sheet.hpp"
#include "throng/support/errors.hpp"

namespace throng::cli::sweep {
namespace {

using detail::sheet;

const variable* variable_named(std::string_view name, std::span<const variable> known) {
  auto found = std::ranges::find(known, name, &variable::name);
  if (found != known.end()) return &*found;
  found = std::ranges::find_if(
      known, [name](const variable& each) { return sheet::is_same_name(each.name(), name); });
  return found != known.end() ? &*found : nullptr;
}

/// Any other column might be a misspelt parameter, which must not be passed over.
const std::string_view* remark_named(std::string_view name) {
  static constexpr std::string_view words[] = {"id",          "label",  "name",   "scenario",
                                               "description", "note",   "notes",  "comment",
                                               "comments",    "remark", "remarks"};
  const auto* found = std::ranges::find_if(words, std::bind_front(sheet::is_same_name, name));
  return found != std::end(words) ? found : nullptr;
}

std::vector<std::string> texts_of(const sheet& table, std::size_t column) {
  std::vector<std::string> texts;
  for (std::size_t row = 0; row < table.rows(); ++row) texts.emplace_back(table.text(row, column));
  return texts;
}

variable read_column(const std::shared_ptr<const sheet>& table, std::size_t column, variable read) {
  read.origin = [table, column](std::size_t row) { return table->where(row, column); };
  for (std::size_t row = 0; row < table->rows(); ++row) {
    const std::string_view text = table->text(row, column);
    // Taking the default would hide a cell that was forgotten.
    if (text.empty() && !read.declared.default_value.empty()) {
      table->fail(row, column, "the cell is empty");
    }
    read.add(read.is_numeric() && !text.empty() ? table->number_text(row, column)
                                                : std::string{text});
  }
  return read;
}

}  // namespace

factor read_design(const std::string& path, std::span<const variable> known) {
  const auto table = std::make_shared<const sheet>(path, [known](std::string_view name) {
    return variable_named(name, known) != nullptr || sheet::is_same_name(name, "queue");
  });
  if (table->rows() == 0) throw input_error(path + ": there are no rows below the header");

  factor design{.levels = table->rows()};
  for (std::size_t column = 0; column < table->header().size(); ++column) {
    const std::string& name = table->header()[column];
    if (const variable* found = variable_named(name, known)) {
      design.variables.push_back(read_column(table, column, *found));
    } else if (sheet::is_same_name(name, "queue")) {
      design.queues = texts_of(*table, column);
    } else if (const std::string_view* word = remark_named(name)) {
      design.remarks.emplace(*word, texts_of(*table, column));
    } else {
      throw input_error(
          fmt::format("{}: the column '{}' is no parameter, nor queue, label or notes{}", path,
                      name, hint_at_variable(name, known)));
    }
  }
  return design;
}

}  // namespace throng::cli::sweep
