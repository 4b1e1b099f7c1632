#pragma once

#include <cstdint>
#include <fstream>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "examples/models.hpp"
#include "test/spaces/checkpoints/legs.hpp"
#include "test/support/scratch_folder.hpp"

namespace throng::test {

/// The rows of a file with tabs between its cells, by the names in its header.
inline std::vector<std::map<std::string, std::string>> known_answers(const std::string& path) {
  std::ifstream table{path};
  std::string header;
  std::getline(table, header);
  std::vector<std::map<std::string, std::string>> rows;
  for (std::string line; std::getline(table, line);) {
    std::istringstream columns{header};
    std::istringstream cells{line};
    auto& row = rows.emplace_back();
    for (std::string column; columns >> column;) std::getline(cells, row[column], '\t');
  }
  return rows;
}

struct graph_answer {
  std::string digest;
  std::map<std::string, result_value> results;
  /// The text of `vertices.csv`.
  std::string table = {};

  bool operator==(const graph_answer&) const = default;

  std::int64_t whole(const std::string& name) const {
    return std::get<std::int64_t>(results.at(name));
  }

  std::map<std::string, double> values() const {
    std::map<std::string, double> all;
    std::istringstream lines{table.substr(table.find('\n') + 1)};
    for (std::string vertex, value;
         std::getline(lines, vertex, ',') && std::getline(lines, value);) {
      all[vertex] = std::stod(value);
    }
    return all;
  }
};

/// Runs a model for some steps or to its end, and holds three spaces under a cap to its answer.
inline graph_answer answer_on_layouts(const model_function& build, std::vector<argument> given,
                                      std::optional<std::uint64_t> steps = {}) {
  const auto answer = [&](settings options) {
    options.arguments = given;
    simulation run{build, std::move(options)};
    steps ? run.do_all(*steps) : run.run_until_quiet();
    const std::vector<named_result> results = run.results();
    graph_answer found{run.digest().value(), {results.begin(), results.end()}};
    const scratch_folder out;
    run.write_outputs(out.path());
    found.table = out.read("vertices.csv");
    run.is_true_anywhere(true);  // No space leaves while another reads it.
    return found;
  };
  graph_answer plain = answer({.threads = 2});
  CHECK((in_spaces(3, {.threads = 1, .max_live = 16'384}, answer).front() == plain));
  return plain;
}

}  // namespace throng::test
