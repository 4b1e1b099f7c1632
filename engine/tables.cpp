#include "throng/engine/tables.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

namespace throng::detail {

void write_header(csv_writer& out, bool has_id, std::size_t axes, std::vector<std::string> fields) {
  std::vector<std::string> columns;
  if (has_id) columns.emplace_back("id");
  for (std::size_t axis = 0; axis != axes; ++axis) {
    columns.push_back(axes <= 3 ? std::string(1, "xyz"[axis]) : fmt::format("x{}", axis));
  }
  for (std::string& name : fields) {
    while (std::ranges::find(columns, name) != columns.end()) name += '_';
    columns.push_back(std::move(name));
  }
  for (const std::string& name : columns) out.add_text(name);
  out.end_row();
}

void append_hex(std::string& text, std::span<const std::byte> bytes) {
  text += "0x";
  for (const std::byte each : bytes) {
    fmt::format_to(std::back_inserter(text), "{:02x}", static_cast<unsigned>(each));
  }
}

}  // namespace throng::detail
