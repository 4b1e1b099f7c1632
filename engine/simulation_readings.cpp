#include <filesystem>

#include "throng/engine/simulation_parts.hpp"
#include "throng/support/csv.hpp"

// What a model has declared for others to read: results, observations, tables, frames and files.
namespace throng {
namespace {

std::vector<std::string> names_of(const auto& declared) {
  std::vector<std::string> names;
  for (const auto& entry : declared) names.push_back(entry.first);
  return names;
}

}  // namespace

std::vector<named_result> simulation::results() const {
  std::vector<named_result> values;
  const auto compute_all = [&] {
    for (const auto& [name, compute] : parts_->results) values.emplace_back(name, compute());
  };
  parts_->jointly([&] { parts_->home.together(compute_all); });
  return values;
}

std::vector<std::string> simulation::observation_names() const {
  std::vector<std::string> names;
  for (const std::size_t nth : parts_->observations) names.push_back(parts_->results[nth].first);
  return names;
}

std::vector<result_value> simulation::observe() const {
  std::vector<result_value> values;
  const auto compute_all = [&] {
    for (const std::size_t nth : parts_->observations) {
      values.push_back(parts_->results[nth].second());
    }
  };
  parts_->jointly([&] { parts_->home.together(compute_all); });
  return values;
}

std::vector<std::string> simulation::table_names() const { return names_of(parts_->tables); }

void simulation::write_table(std::size_t nth,
                             const std::function<void(std::string_view)>& csv_sink) const {
  const auto write = [&] {
    if (!csv_sink) return;
    detail::csv_writer out{csv_sink};
    parts_->tables.at(nth).second(out);
    out.flush();
  };
  parts_->jointly([&] { parts_->home.apart(write); });
}

std::vector<std::string> simulation::frame_names() const { return names_of(parts_->frames); }

void simulation::draw_frame(std::size_t nth,
                            const std::function<void(const picture&)>& sink) const {
  const auto draw = [&] {
    if (!sink) return;
    const std::vector<layer>& layers = parts_->frames.at(nth).second;
    detail::canvas sheet{layers.front().shape, layers.front().is_grid};
    for (const layer& each : layers) each.paint(sheet);
    sink(sheet.take());
  };
  parts_->jointly([&] { parts_->home.apart(draw); });
}

void simulation::look_inside(const std::function<void(detail::model_state&)>& look) const {
  parts_->jointly([&] { parts_->home.together([&] { look(*parts_); }); });
}

std::vector<std::string> simulation::output_names() const { return names_of(parts_->outputs); }

void simulation::write_outputs(const std::string& directory) const {
  parts_->require_sound();
  for (const auto& [name, write] : parts_->outputs) {
    try {
      write(std::filesystem::path{directory} / name);
    } catch (const input_error&) {
      throw;
    } catch (const std::runtime_error& error) {
      throw run_error("cannot write " + name + ": " + error.what());
    }
  }
}

}  // namespace throng
