#include "throng/io/rasters/esri_header.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "throng/io/tables/cells.hpp"
#include "throng/io/tables/table_row.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

constexpr double esri_default_no_data = -9999;

constexpr std::array<std::string_view, 10> esri_keys = {
    "ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
    "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};

struct esri_entry {
  std::string_view key;
  std::string_view value;
};

std::optional<esri_entry> parse_esri_entry(std::string_view line) {
  constexpr std::string_view padding = " \t,;\"=:";
  const auto skip_padding = [&](std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(padding), text.size()));
  };
  for (const std::string_view key : esri_keys) {
    std::string_view rest = skip_padding(line);
    if (!take(rest, key) || (!rest.empty() && padding.find(rest[0]) == padding.npos)) continue;
    rest = skip_padding(rest);
    return esri_entry{key, rest.substr(0, rest.find_last_not_of(padding) + 1)};
  }
  return std::nullopt;
}

double checked_value(const text_lines& at, const esri_entry& entry) {
  const std::optional<double> value = entry.value.empty() ? std::nullopt : parse_cell(entry.value);
  const auto require = [&](bool holds, std::string_view what) {
    if (!holds) at.fail(fmt::format("{} must be {}, not {}", entry.key, what, quoted(entry.value)));
  };
  require(value && (entry.key == "nodata_value" ? !std::isinf(*value) : std::isfinite(*value)),
          "a finite number");
  if (entry.key == "ncols" || entry.key == "nrows") {
    require(*value >= 1 && *value <= raster::max_cells && *value == std::floor(*value),
            fmt::format("a whole number from 1 to {}", raster::max_cells));
  } else if (entry.key == "cellsize" || entry.key == "dx" || entry.key == "dy") {
    require(*value > 0, "above 0");
  }
  return *value;
}

/// The entries of a header, which fails at the cursor if they do not fit together.
class esri_entries {
public:
  explicit esri_entries(const text_lines& at) : at_(at) {}

  void add(const esri_entry& entry) {
    if (values_.emplace(entry.key, checked_value(at_, entry)).second) return;
    at_.fail(fmt::format("the header gives {} twice", entry.key));
  }

  esri_header finish() const {
    const extent size{side("ncols"), side("nrows")};
    if (size.area() > raster::max_cells) {
      at_.fail(fmt::format("the header claims {}x{} cells, and the limit is {}", size.width,
                           size.height, raster::max_cells));
    }
    return {size, location(),
            has("nodata_value") ? values_.at("nodata_value") : esri_default_no_data};
  }

private:
  bool has(std::string_view key) const { return values_.contains(key); }

  std::int32_t side(std::string_view key) const {
    if (!has(key)) at_.fail(fmt::format("the header lacks {}", key));
    return static_cast<std::int32_t>(values_.at(key));
  }

  double either(std::string_view usual, std::string_view other) const {
    if (has(usual) != has(other)) return values_.at(has(usual) ? usual : other);
    at_.fail(fmt::format("the header must give either {} or {}", usual, other));
  }

  std::optional<georeference> location() const {
    if (values_.size() == (has("nodata_value") ? 3 : 2)) return std::nullopt;
    georeference place{either("xllcorner", "xllcenter"), either("yllcorner", "yllcenter"),
                       either("cellsize", "dx"), either("cellsize", "dy")};
    if (has("xllcenter")) place.left -= place.cell_width / 2;
    if (has("yllcenter")) place.bottom -= place.cell_height / 2;
    return place;
  }

  const text_lines& at_;
  std::map<std::string_view, double> values_;
};

}  // namespace

bool is_esri_header(std::string_view line) {
  const std::optional<esri_entry> entry = parse_esri_entry(line);
  return entry && std::ranges::none_of(entry->value, is_blank);
}

esri_header read_esri_header(text_lines& lines) {
  esri_entries entries(lines);
  while (const std::optional<esri_entry> entry = parse_esri_entry(lines.line())) {
    entries.add(*entry);
    if (!next_table_line(lines)) lines.fail("no values follow the header");
  }
  const table_row row(lines.line());
  const std::string_view first = row.cells().front();
  if (is_text_cell(first)) {
    lines.fail(fmt::format("{} is neither a key of the header nor a number", quoted(first)));
  }
  return entries.finish();
}

}  // namespace throng::detail
