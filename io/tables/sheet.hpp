#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace throng::detail {

class table_stream;

/// A table with named columns, as a spreadsheet or a person saves it, held in memory. Rows and
/// columns count from 0, and leave out titles, comments and empty rows. Faults throw input_error.
class sheet {
public:
  static constexpr std::size_t max_bytes = std::size_t{256} << 20;
  static constexpr std::size_t max_rows = 4'000'000;

  /// The header is the first row that names a known column.
  sheet(const std::filesystem::path& path,
        const std::function<bool(std::string_view)>& is_known_column);

  /// Whether two names differ only in case, blanks, `-` and `_`.
  static bool is_same_name(std::string_view one, std::string_view other);

  /// As written. A column without a name, such as the row numbers of pandas, is left out.
  std::span<const std::string> header() const { return header_; }
  std::size_t rows() const { return rows_.size(); }
  std::optional<std::size_t> column(std::string_view name) const;

  std::string_view text(std::size_t row, std::size_t column) const;
  /// In C's spelling. Throws if the cell holds no number, or if its mark may mean two things.
  std::string number_text(std::size_t row, std::size_t column) const;
  double number(std::size_t row, std::size_t column) const;
  /// A number that may have a currency beside it.
  double money(std::size_t row, std::size_t column) const;

  /// "FILE, row 7, column density", with the row as a spreadsheet numbers it.
  std::string where(std::size_t row, std::size_t column) const;
  [[noreturn]] void fail(std::size_t row, std::size_t column, std::string_view cause) const;

private:
  struct row_entry {
    std::uint32_t number;
    std::uint32_t first_cell;
    std::uint32_t width;
  };

  /// Which marks have been seen where they can only mark decimals.
  struct decimal_evidence {
    bool point = false;
    bool comma = false;

    void note(std::string_view cell);
  };

  void add_row(const table_stream& cells, std::span<const std::string> names, std::size_t number);
  std::string spelled(std::size_t row, std::size_t column, std::string_view shown) const;

  std::string name_;
  char separator_;
  std::vector<std::string> header_;
  std::vector<row_entry> rows_;
  /// The cells' text end to end, and the bounds between them.
  std::string text_;
  std::vector<std::uint32_t> bounds_{0};
  std::vector<decimal_evidence> column_marks_;
  decimal_evidence sheet_marks_;
};

}  // namespace throng::detail
