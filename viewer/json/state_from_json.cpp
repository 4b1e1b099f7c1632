#include <algorithm>

#include <fmt/format.h>

#include "throng/actors/encode.hpp"
#include "throng/engine/arguments.hpp"
#include "throng/support/parse_number.hpp"
#include "throng/support/spelling.hpp"
#include "throng/viewer/json/protobuf_json.hpp"
#include "throng/viewer/json/shape.hpp"
#include "throng/viewer/json/state_json.hpp"

namespace throng::view {
namespace {

using detail::parse_number;

/// A null stands for zero, or for nothing at all.
class state_writer {
public:
  explicit state_writer(graph_blocks graph) : graph_(graph) {}

  detail::byte_buffer out;

  void write(const shape& part, const json& value, const std::string& path) {
    nesting_.within(part, [&](const shape& meant) {
      write_plainly(meant, value, path);
      return true;
    });
  }

private:
  static void require(bool holds, const std::string& path, std::string_view expected) {
    if (!holds)
      throw rejection(rejection::bad_request, fmt::format("{}: expected {}", path, expected));
  }

  void write_plainly(const shape& part, const json& value, const std::string& path) {
    if (part.is_address() && value.is_string()) {
      const std::optional<address> found = address_in(value.get<std::string>());
      require(found.has_value(), path, "an address");
      return encode(out, *found);
    }
    if (part.is_vertex_ref() && value.is_string()) {
      const std::optional<address> actor = address_in(value.get<std::string>());
      const std::optional<vertex_ref> found = actor ? graph_.vertex_at(*actor) : std::nullopt;
      require(found.has_value(), path, "the address of a vertex of the model's only graph");
      return detail::encode(out, *found);
    }
    if (part.is_text()) {
      require(value.is_null() || value.is_string(), path, "text");
      return detail::encode(out, value.is_null() ? std::string{} : value.get<std::string>());
    }
    switch (part.kind) {
      case shape::truth:
        require(value.is_null() || value.is_boolean(), path, "true or false");
        return detail::encode(out, value == true);
      case shape::letter:
      case shape::unsigned_integer:
        return write_integer<std::uint64_t>(part.size, value, path);
      case shape::signed_integer:
        return write_integer<std::int64_t>(part.size, value, path);
      case shape::real: {
        const std::optional<double> number = parse_number<double>(digits_of(value));
        require(number.has_value(), path, "a number");
        return part.size == 4 ? detail::encode(out, static_cast<float>(*number))
                              : detail::encode(out, *number);
      }
      case shape::record:
        return write_record(part, value, path);
      case shape::protobuf:
        return detail::encode(out, protobuf_of(part.type_name, value));
      case shape::optional:
        detail::encode(out, !value.is_null());
        return value.is_null() ? void() : write(part.parts[0], value, path);
      case shape::variant:
        return write_variant(part, value, path);
      case shape::array:
      case shape::tuple:
      case shape::list:
        return write_elements(part, value, path);
      default:
        return;
    }
  }

  static std::string digits_of(const json& value) {
    if (value.is_null()) return "0";
    return value.is_string() ? value.get<std::string>() : value.dump();
  }

  template <class Integer>
  void write_integer(std::size_t size, const json& value, const std::string& path) {
    const Integer most = std::numeric_limits<Integer>::max() >> (64 - 8 * size);
    const Integer least = std::is_signed_v<Integer> ? ~most : 0;
    const std::optional<Integer> number = parse_number<Integer>(digits_of(value));
    require(number && *number >= least && *number <= most, path,
            fmt::format("a whole number from {} to {}", least, most));
    out.put(&*number, size);
  }

  static void name_fields(const shape& record, std::vector<std::string>& names) {
    for (const shape& field : record.parts) {
      field.name.empty() ? name_fields(field, names) : names.push_back(field.name);
    }
  }

  void write_record(const shape& record, const json& value, const std::string& path) {
    require(value.is_null() || value.is_object(), path, "an object");
    std::vector<std::string> names;
    name_fields(record, names);
    for (const auto& [name, unused] : value.items()) {
      if (std::ranges::count(names, name) != 0) continue;
      throw rejection(rejection::bad_request, fmt::format("{} has no field '{}'{}", path, name,
                                                          detail::suggestion(name, names)));
    }
    json inherited = value.is_null() ? json::object() : value;
    for (const shape& field : record.parts) inherited.erase(field.name);
    for (const shape& field : record.parts) {
      if (field.name.empty()) {
        write(field, inherited, path);
      } else {
        write(field, value.contains(field.name) ? value[field.name] : json(),
              path + '.' + field.name);
      }
    }
  }

  void write_variant(const shape& variant, const json& value, const std::string& path) {
    const json index = value.contains("index") ? value["index"]
                       : value.is_null()       ? json(0U)
                                               : json();
    require(index.is_number_unsigned() && index.get<std::size_t>() < variant.parts.size(), path,
            fmt::format("an object with an index below {} and a value", variant.parts.size()));
    detail::encode(out, index.get<std::uint16_t>());
    write(variant.parts[index.get<std::size_t>()],
          value.contains("value") ? value["value"] : json(), path);
  }

  void write_elements(const shape& part, const json& value, const std::string& path) {
    const bool is_tuple = part.kind == shape::tuple;
    const std::size_t count = part.kind == shape::list ? value.size()
                              : is_tuple               ? part.parts.size()
                                                       : part.size;
    require(value.is_null() || (value.is_array() && value.size() == count), path,
            part.kind == shape::list ? "a list" : fmt::format("a list of {}", count));
    if (part.kind == shape::list) detail::encode(out, std::uint64_t{count});
    for (std::size_t nth = 0; nth != count; ++nth) {
      write(part.parts[is_tuple ? nth : 0], value.is_null() ? value : value[nth],
            fmt::format("{}[{}]", path, nth));
    }
  }

  graph_blocks graph_;
  nesting nesting_;
};

}  // namespace

detail::byte_buffer bytes_of(const detail::type_schema& type, const json& value,
                             graph_blocks graph) {
  state_writer writer{graph};
  writer.write(shape::of(type.fields), value, type.name);
  return std::move(writer.out);
}

}  // namespace throng::view
