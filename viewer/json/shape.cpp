#include "throng/viewer/json/shape.hpp"

#include <cctype>
#include <map>

#include "throng/engine/arguments.hpp"
#include "throng/support/parse_number.hpp"

namespace throng::view {
namespace {

class schema_reader {
public:
  explicit schema_reader(std::string_view text) : rest_(text) {}

  shape read() {
    if (skip("{")) return read_record();
    if (skip("^")) return {.kind = shape::recurrence, .size = number_in(word())};
    if (skip("protobuf ")) return {.kind = shape::protobuf, .type_name = std::string{word()}};
    const std::string_view kind = word();
    if (skip("<")) return read_compound(kind);
    if (kind == "bool") return {.kind = shape::truth, .size = 1};
    if (kind == "char") return {.kind = shape::letter, .size = 1};
    if (kind == "nothing") return {};
    const auto integer = kind[0] == 'i' ? shape::signed_integer : shape::unsigned_integer;
    return {.kind = kind[0] == 'f' ? shape::real : integer, .size = number_in(kind.substr(1)) / 8};
  }

private:
  static std::size_t number_in(std::string_view text) {
    return detail::parse_number<std::size_t>(text).value();
  }

  bool skip(std::string_view start) {
    const bool is_there = rest_.starts_with(start);
    if (is_there) rest_.remove_prefix(start.size());
    return is_there;
  }

  std::string_view word() {
    const std::string_view found = rest_.substr(0, rest_.find_first_of(":,<>}"));
    rest_.remove_prefix(found.size());
    return found;
  }

  shape read_record() {
    shape record{.kind = shape::record};
    for (; !skip("}"); skip(", ")) {
      const std::string_view name = rest_.starts_with('{') ? "" : word();
      skip(": ");
      record.parts.emplace_back(read()).name = name;
    }
    return record;
  }

  shape read_compound(std::string_view kind) {
    static const std::map<std::string_view, shape::kind_type> kinds{
        {"optional", shape::optional}, {"variant", shape::variant}, {"array", shape::array},
        {"tuple", shape::tuple},       {"list", shape::list},       {"sorted", shape::list}};
    shape compound{.kind = kinds.at(kind)};
    for (; !skip(">"); skip(", ")) {
      if (std::isdigit(static_cast<unsigned char>(rest_[0])) != 0) {
        compound.size = number_in(word());
      } else {
        compound.parts.push_back(read());
      }
    }
    return compound;
  }

  std::string_view rest_;
};

}  // namespace

shape shape::of(std::string_view schema) { return schema_reader{schema}.read(); }

}  // namespace throng::view
