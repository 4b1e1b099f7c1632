#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "throng/io/tables/decimal_marks.hpp"
#include "throng/worlds/graphs/source.hpp"

namespace throng::detail {

/// An attribute of the vertices, while it is read. It ends as numbers if all its values are such.
class attribute_draft {
public:
  /// The separator is that of its table, if it comes from one.
  explicit attribute_draft(std::string name, char separator = ' ')
      : name_(std::move(name)), marks_(separator) {}

  const std::string& name() const { return name_; }
  /// How often `set` has been called.
  std::size_t given() const { return entries_.size(); }
  /// One for each vertex.
  std::vector<std::string> texts(std::size_t vertices) const;
  void keep_as_text() { is_text_ = true; }

  /// Takes the place of any earlier value.
  void set(std::uint32_t vertex, std::string_view value, const text_position& at);

  /// Throws input_error for numbers that can be read in two ways.
  vertex_column finish(std::size_t vertices) &&;

private:
  struct entry {
    std::uint32_t vertex;
    std::uint32_t size;
  };

  void for_each_value(const auto& visit) const;

  std::string name_;
  /// In the order given, and their text end to end. Vertices without a value take no room.
  std::vector<entry> entries_;
  std::string text_;
  decimal_marks marks_;
  bool is_text_ = false;
};

}  // namespace throng::detail
