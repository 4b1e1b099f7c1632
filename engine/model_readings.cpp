// How a model declares what others read: results, observations, tables, frames and files.

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include <fmt/format.h>

#include "throng/engine/model_state.hpp"
#include "throng/support/csv.hpp"
#include "throng/support/output_file.hpp"
#include "throng/support/transfer.hpp"

namespace throng {
namespace {

bool is_declared(const auto& declared, const std::string& name) {
  return std::ranges::any_of(declared, [&](const auto& entry) { return entry.first == name; });
}

void require_new_name(const auto& declared, const std::string& name) {
  if (is_declared(declared, name))
    throw std::logic_error(fmt::format("'{}' is declared twice", name));
}

void require_plain(const std::string& file_name) {
  if (!file_name.empty() && std::filesystem::path{file_name}.filename() == file_name) return;
  throw std::logic_error(fmt::format("an output needs a plain file name, not '{}'", file_name));
}

}  // namespace

void model::add_result(std::string name, std::function<result_value()> compute) {
  state_.require_building();
  require_new_name(state_.results, name);
  state_.results.emplace_back(std::move(name), std::move(compute));
}

void model::observe_last_result() {
  if (state_.results.back().first == "step") throw std::logic_error("'step' is a column already");
  state_.observations.push_back(state_.results.size() - 1);
}

void model::add_table(const void* key, const void* world, std::string name,
                      std::function<void(detail::csv_writer&)> write) {
  if (std::ranges::count(state_.tabled, std::pair{key, world}) != 0) return;
  state_.tabled.emplace_back(key, world);
  const std::string plain = name;
  for (unsigned nth = 2; is_declared(state_.tables, name); ++nth)
    name = fmt::format("{}_{}", plain, nth);
  state_.tables.emplace_back(std::move(name), std::move(write));
}

void model::frames(std::string name, std::vector<layer> layers) {
  state_.require_building();
  require_plain(name);
  require_new_name(state_.frames, name);
  const auto differ = [](const layer& one, const layer& other) {
    return one.shape.sides != other.shape.sides;
  };
  if (layers.empty() || std::ranges::adjacent_find(layers, differ) != layers.end()) {
    throw std::logic_error("frames need layers, all of one size");
  }
  for (const layer& each : layers) state_.appearance.colors.emplace(each.type, each.shade);
  state_.frames.emplace_back(std::move(name), std::move(layers));
}

void model::output(std::string file_name, std::function<void(const std::string&)> write) {
  state_.require_building();
  require_plain(file_name);
  require_new_name(state_.outputs, file_name);
  state_.outputs.emplace_back(std::move(file_name), std::move(write));
}

void model::output_table(std::string file_name, std::function<void(detail::csv_writer&)> write) {
  output(std::move(file_name), [write = std::move(write)](const std::string& path) {
    detail::output_file file{path};
    detail::csv_writer out{[&](std::string_view rows) { file.write(rows); }};
    write(out);
    out.flush();
    file.close();
  });
}

}  // namespace throng
