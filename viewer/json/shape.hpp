#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace throng::view {

/// How a type's bytes are to be read, taken from the text of its schema. So any state can be shown,
/// and any message made, with no code for its type.
struct shape {
  enum kind_type {
    truth,
    letter,
    signed_integer,
    unsigned_integer,
    real,
    record,
    recurrence,
    protobuf,
    optional,
    variant,
    array,
    tuple,
    list,
    nothing
  };

  static shape of(std::string_view schema);

  bool is_text() const { return kind == list && parts[0].kind == letter; }
  bool is_address() const { return is_only_bits(8); }
  bool is_vertex_ref() const { return is_only_bits(4); }
  bool is_only_bits(std::size_t bytes) const {
    return kind == record && parts.size() == 1 && parts[0].name == "bits" &&
           parts[0].kind == unsigned_integer && parts[0].size == bytes;
  }

  kind_type kind = nothing;
  /// As a field of a record; empty for the record's base.
  std::string name = {};
  /// The bytes of a number, the length of an array, or how many records outwards it recurs.
  std::size_t size = 0;
  /// Of a Protobuf message.
  std::string type_name = {};
  std::vector<shape> parts = {};
};

/// The records that a walk through a shape is inside of, outermost first.
class nesting {
public:
  /// Calls `visit` with the shape, or with the record that it stands for.
  auto within(const shape& part, const auto& visit) {
    if (part.kind != shape::record && part.kind != shape::recurrence) return visit(part);
    const std::vector<const shape*> outer = open_;
    const shape* meant = &part;
    if (part.kind == shape::recurrence) {
      meant = open_[open_.size() - part.size];
      open_.resize(open_.size() - part.size);
    }
    open_.push_back(meant);
    auto result = visit(*meant);
    open_ = outer;
    return result;
  }

private:
  std::vector<const shape*> open_;
};

}  // namespace throng::view
