#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace throng::detail {

/// The shortest text that reads back as the same number. NaN has none.
void append_number(std::string& text, std::int64_t number);
void append_number(std::string& text, std::uint64_t number);
void append_number(std::string& text, double number);
void append_number(std::string& text, float number);

/// Writes CSV, and hands it on in pieces of whole rows.
class csv_writer {
public:
  using sink = std::function<void(std::string_view)>;

  explicit csv_writer(sink out) : out_(std::move(out)) {}

  void add_number(auto number) { append_number(next_cell(), number); }
  /// Quoted where needed. What a spreadsheet would take for a formula gets a `'` ahead of it.
  void add_text(std::string_view text);
  void end_row();
  void flush();

private:
  std::string& next_cell();

  sink out_;
  std::string rows_;
  bool has_cell_ = false;
};

}  // namespace throng::detail
