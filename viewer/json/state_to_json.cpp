#include <cmath>

#include <fmt/format.h>

#include "throng/actors/decode.hpp"
#include "throng/engine/arguments.hpp"
#include "throng/support/parse_number.hpp"
#include "throng/viewer/json/protobuf_json.hpp"
#include "throng/viewer/json/shape.hpp"
#include "throng/viewer/json/state_json.hpp"

namespace throng::view {
namespace {

using detail::decoded;

constexpr std::uint64_t most_elements = 100;
constexpr std::size_t most_text_bytes = 10'000;
/// Each element of a list may be a list in turn.
constexpr std::size_t most_values = 20'000;
constexpr std::int64_t most_exact = std::int64_t{1} << 53;

class state_reader {
public:
  state_reader(detail::byte_reader bytes, graph_blocks graph) : in_(bytes), graph_(graph) {}

  json read(const shape& part) {
    ++values_;
    return nesting_.within(part, [this](const shape& meant) { return read_plainly(meant); });
  }

private:
  json read_plainly(const shape& part) {
    if (part.is_address()) return to_string(decoded<address>(in_));
    if (part.is_vertex_ref()) return read_vertex_ref();
    if (part.is_text()) return std::string{take_text().substr(0, most_text_bytes)};
    switch (part.kind) {
      case shape::truth:
        return decoded<bool>(in_);
      case shape::letter:
      case shape::unsigned_integer:
        return json_of(take_bits(part.size));
      case shape::signed_integer: {
        const auto unused = static_cast<unsigned>(64 - 8 * part.size);
        return json_of(static_cast<std::int64_t>(take_bits(part.size) << unused) >> unused);
      }
      case shape::real:
        return json_of(part.size == 4 ? shortest(decoded<float>(in_)) : decoded<double>(in_));
      case shape::record:
        return read_record(part);
      case shape::protobuf:
        return json_of_protobuf(part.type_name, std::string{take_text()});
      case shape::optional:
        return decoded<bool>(in_) ? read(part.parts[0]) : json();
      case shape::variant: {
        const auto index = decoded<std::uint16_t>(in_);
        return {{"index", index}, {"value", read(part.parts.at(index))}};
      }
      case shape::array:
        return read_elements(part.parts[0], part.size);
      case shape::list:
        return read_elements(part.parts[0], decoded<std::uint64_t>(in_));
      case shape::tuple: {
        json parts = json::array();
        for (const shape& each : part.parts) parts.push_back(read(each));
        return parts;
      }
      default:
        return {};
    }
  }

  json read_vertex_ref() {
    const auto vertex = decoded<vertex_ref>(in_);
    const std::optional<address> actor = graph_.address_of(vertex);
    return actor ? json(to_string(*actor)) : json{{"bits", vertex.bits}};
  }

  json read_record(const shape& record) {
    json fields = json::object();
    for (const shape& field : record.parts) {
      json value = read(field);
      if (field.name.empty() && value.is_object()) {
        fields.update(value);
      } else {
        fields[field.name] = std::move(value);
      }
    }
    return fields;
  }

  json read_elements(const shape& element, std::uint64_t count) {
    json shown = json::array();
    for (std::uint64_t nth = 0; nth != count; ++nth) {
      const bool is_shown = nth < most_elements && values_ < most_values;
      if (!is_shown && element.kind <= shape::real) {
        in_.take((count - nth) * element.size);
        break;
      }
      json value = read(element);
      if (is_shown) shown.push_back(std::move(value));
    }
    return shown;
  }

  /// 0.1F is shown as 0.1.
  static double shortest(float number) {
    return detail::parse_number<double>(fmt::to_string(number)).value_or(number);
  }

  std::uint64_t take_bits(std::size_t size) {
    std::uint64_t bits = 0;
    in_.get(&bits, size);
    return bits;
  }

  std::string_view take_text() {
    const auto size = decoded<std::uint64_t>(in_);
    return {reinterpret_cast<const char*>(in_.take(size)), size};
  }

  detail::byte_reader in_;
  graph_blocks graph_;
  nesting nesting_;
  std::size_t values_ = 0;
};

}  // namespace

json json_of(const detail::type_schema& type, detail::byte_reader bytes, graph_blocks graph) {
  return state_reader{bytes, graph}.read(shape::of(type.fields));
}

json json_of(std::int64_t number) {
  return number >= -most_exact && number <= most_exact ? json(number)
                                                       : json(std::to_string(number));
}

json json_of(std::uint64_t number) {
  return number <= most_exact ? json(number) : json(std::to_string(number));
}

json json_of(double number) {
  return std::isfinite(number) ? json(number) : json(fmt::to_string(number));
}

json json_of(const result_value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* real = std::get_if<double>(&value)) return json_of(*real);
  if (const auto* large = std::get_if<std::uint64_t>(&value)) return json_of(*large);
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return json_of(*whole);
  json counts = json::object();
  for (const auto& [name, count] : std::get<named_counts>(value)) counts[name] = json_of(count);
  return counts;
}

}  // namespace throng::view
