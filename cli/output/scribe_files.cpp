// What each kind of record looks like, and how it gets into the folder.

#include <variant>

#include <fmt/format.h>

#include "throng/cli/output/output_folder.hpp"
#include "throng/cli/output/scribe.hpp"
#include "throng/cli/system/text.hpp"
#include "throng/io/png_writer.hpp"

namespace throng::cli {
namespace {

std::string numbered(std::string_view stem, std::uint64_t step, std::string_view ending) {
  return fmt::format("{}-{:06}{}", stem, step, ending);
}

}  // namespace

void scribe::begin_series() {
  if (series_size_ != 0) {
    series_file_.emplace(std::filesystem::path{*folder_} / series_name, series_size_);
    folders_.send_tail(std::filesystem::path{*folder_} / series_name, series_size_);
    return;
  }
  series_file_.emplace(path_for(std::string{series_name}));
  series_.add_text("step");
  for (const std::string& name : run_.observation_names()) series_.add_text(name);
  end_row();
}

void scribe::add_row(std::uint64_t step) {
  if (!has_series_) return;
  const std::vector<result_value> values = run_.observe();
  if (!series_file_) return;
  series_.add_number(step);
  for (const result_value& value : values) {
    std::visit(
        [this]<class T>(const T& held) {
          if constexpr (std::is_same_v<T, std::string>) {
            series_.add_text(held);
          } else if constexpr (std::is_same_v<T, named_counts>) {
            series_.add_text(counts_text(held));
          } else {
            series_.add_number(held);
          }
        },
        value);
  }
  end_row();
}

/// Each goes out at once, since the next step may be long, or the last before a signal.
void scribe::end_row() {
  const std::uint64_t start = series_size_;
  series_.end_row();
  series_.flush();
  folders_.send_tail(std::filesystem::path{*folder_} / series_name, start);
}

void scribe::write_tables(std::uint64_t step) {
  for (std::size_t nth = 0; const std::string& name : run_.table_names()) {
    const auto save = [&](const std::string& path) {
      detail::output_file file{path};
      run_.write_table(nth, [&](std::string_view rows) { file.write(rows); });
      file.close();
    };
    folder_ ? write_whole(numbered(name, step, ".csv"), save) : run_.write_table(nth, {});
    ++nth;
  }
}

void scribe::write_frames(std::uint64_t step) {
  for (std::size_t nth = 0; const std::string& name : run_.frame_names()) {
    const auto save = [&](const std::string& path) {
      run_.draw_frame(nth, [&](const picture& image) { write_png(path, image); });
    };
    folder_ ? write_whole(numbered(name, step, ".png"), save) : run_.draw_frame(nth, {});
    ++nth;
  }
}

/// A run that is cut short leaves no part of a file under its name.
void scribe::write_whole(const std::string& name,
                         detail::function_ref<void(const std::string&)> write) {
  if (!staging_) std::filesystem::create_directory(staging_.emplace(*folder_) /= staging_name);
  write(*staging_ / name);
  const std::string path = path_for(name);
  std::filesystem::rename(*staging_ / name, path);
  folders_.send_file(path);
}

std::string scribe::path_for(const std::string& name) {
  return std::filesystem::path{*folder_} / written_.emplace_back(name);
}

}  // namespace throng::cli
