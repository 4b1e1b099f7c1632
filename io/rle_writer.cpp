#include "throng/io/rle_writer.hpp"

#include <array>
#include <bit>
#include <charconv>

#include <fmt/core.h>

#include "throng/support/output_file.hpp"

namespace throng {
namespace {

/// Writes runs on lines of the format's greatest length, never parting a count from its tag.
class run_encoder {
public:
  explicit run_encoder(detail::output_file& file) : file_(file) {}

  void put(std::size_t count, char tag) {
    if (count == 0) return;
    const std::size_t run_start = length_;
    if (count > 1) {
      char* const end = std::to_chars(&line_[length_], &line_.back(), count).ptr;
      length_ = static_cast<std::size_t>(end - line_.data());
    }
    line_[length_++] = tag;
    if (length_ <= max_line_length) return;
    length_ = run_start;
    end_line();
    put(count, tag);
  }

  void end_line() {
    line_[length_] = '\n';
    file_.write({line_.data(), length_ + 1});
    length_ = 0;
  }

private:
  static constexpr std::size_t max_line_length = 70;

  detail::output_file& file_;
  std::array<char, 2 * max_line_length> line_{};  // With room for the run that overflows it.
  std::size_t length_ = 0;
};

/// Calls `visit(begin, end)` for each run of set bits, from left to right.
void for_each_run(std::span<const std::uint64_t> row, auto visit) {
  std::size_t word_start = 0;
  std::size_t begin = 0;
  bool inside = false;
  for (const std::uint64_t word : row) {
    // A bit for each cell that differs from the one on its left.
    std::uint64_t edges = word ^ (word << 1U | std::uint64_t{inside});
    for (; edges != 0; edges &= edges - 1) {
      const std::size_t x = word_start + static_cast<std::size_t>(std::countr_zero(edges));
      if (inside) visit(begin, x);
      begin = x;
      inside = !inside;
    }
    word_start += bit_image::word_bits;
  }
  if (inside) visit(begin, word_start);
}

}  // namespace

void write_rle(const std::string& path, const bit_image& board, life_rule rule) {
  const auto [width, height] = board.size();
  detail::output_file file(path);
  file.write(fmt::format("x = {0}, y = {1}, rule = {2}:T{0},{1}\n", width, height, rule.text()));

  run_encoder runs(file);
  std::size_t pending_rows = 0;
  for (std::int32_t y = 0; y < height; ++y, ++pending_rows) {
    std::size_t x = 0;
    for_each_run(board.row(y), [&](std::size_t begin, std::size_t end) {
      runs.put(pending_rows, '$');
      runs.put(begin - x, 'b');
      runs.put(end - begin, 'o');
      pending_rows = 0;
      x = end;
    });
  }
  runs.put(1, '!');
  runs.end_line();
  file.close();
}

}  // namespace throng
