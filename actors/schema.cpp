#include "throng/actors/schema.hpp"

#include <algorithm>
#include <string_view>

#include <fmt/format.h>

#include "throng/actors/fields.hpp"

namespace throng::detail {

std::string schema_writer::text_of(part type) {
  schema_writer out;
  type(out);
  return std::move(out.text_);
}

void schema_writer::word(const std::string& text) { text_ += text; }

void schema_writer::number(char kind, std::size_t bytes) {
  text_ += fmt::format("{}{}", kind, 8 * bytes);
}

void schema_writer::compound(const char* kind, std::initializer_list<part> parts,
                             std::size_t length) {
  text_ += fmt::format("{}<", kind);
  for (const char* separator = ""; const part each : parts) {
    text_ += std::exchange(separator, ", ");
    each(*this);
  }
  text_ += length != 0 ? fmt::format(", {}>", length) : ">";
}

void schema_writer::record(part self, part base, const char* names,
                           std::initializer_list<part> fields) {
  if (const auto open = std::ranges::find(open_records_, self); open != open_records_.end()) {
    text_ += fmt::format("^{}", open_records_.end() - open);
    return;
  }
  open_records_.push_back(self);
  text_ += '{';
  if (base != nullptr) base(*this);
  const char* separator = base != nullptr ? ", " : "";
  for (std::string_view unused = names; const part field : fields) {
    text_ += fmt::format("{}{}: ", std::exchange(separator, ", "), take_name(unused));
    field(*this);
  }
  text_ += '}';
  open_records_.pop_back();
}

type_schema make_schema(std::string name, schema_writer::part type, const char* path) {
  const std::string_view whole = path;
  return {std::move(name), schema_writer::text_of(type),
          std::string{whole.substr(whole.rfind('/') + 1)}};
}

}  // namespace throng::detail
