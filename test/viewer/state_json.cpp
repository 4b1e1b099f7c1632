#include "throng/viewer/json/state_json.hpp"

#include <array>
#include <map>
#include <optional>
#include <set>
#include <variant>

#include <stock.pb.h>

#include "test/viewer/client.hpp"

namespace throng::test {
namespace {

struct branch {
  std::int8_t mark = 0;
  std::vector<branch> twigs = {};
  THRONG_STATE(branch, mark, twigs)
};

struct basics {
  bool flag = false;
  float ratio = 0;
  THRONG_STATE(basics, flag, ratio)
};

struct assortment : basics {
  std::uint64_t large = 0;
  std::string text;
  address friend_of;
  std::optional<std::int16_t> maybe;
  std::variant<std::monostate, double> either;
  std::array<std::uint8_t, 2> pair = {};
  std::map<std::string, std::int32_t> counts;
  branch tree;
  Shelf shelf;
  THRONG_EXTENDS(assortment, basics, large, text, friend_of, maybe, either, pair, counts, tree,
                 shelf)
};

template <class T>
json shown(const T& value) {
  detail::byte_buffer bytes;
  detail::append_encoded(bytes, value);
  return json::parse(
      view::text_of(view::json_of(detail::schema_of<T>(), {bytes.data(), bytes.size()})));
}

assortment assortment_from(const json& fields) {
  const detail::byte_buffer bytes =
      view::bytes_of(detail::schema_of<assortment>(), view::json::parse(fields.dump()));
  detail::byte_reader in{bytes.data(), bytes.size()};
  auto value = detail::decoded<assortment>(in);
  CHECK(in.left == 0);
  return value;
}

TEST_CASE("every kind of state has a JSON form, and is made again from it") {
  assortment value;
  value.flag = true;
  value.ratio = 0.1F;
  value.large = ~std::uint64_t{0};
  value.text = "<b>é</b>";
  value.friend_of = detail::address_of(7, 3 + 2 * detail::slot_limit);
  value.maybe = -5;
  value.either = std::numeric_limits<double>::infinity();
  value.pair = {1, 255};
  value.counts = {{"a", -1}};
  value.tree = {-128, {{1, {{2}}}}};
  value.shelf.set_height(4);
  const json expected = json::parse(R"({"flag": true, "ratio": 0.1, "large": "18446744073709551615",
    "text": "<b>é</b>", "friend_of": "7.3.2", "maybe": -5, "either": {"index": 1, "value": "inf"},
    "pair": [1, 255], "counts": [["a", -1]], "shelf": {"height": 4},
    "tree": {"mark": -128, "twigs": [{"mark": 1, "twigs": [{"mark": 2, "twigs": []}]}]}})");
  CHECK(shown(value) == expected);
  CHECK(shown(assortment_from(expected)) == expected);
  CHECK(shown(assortment_from(json::object())) == shown(assortment{}));
}

TEST_CASE("an address is read from any text that it is shown as") {
  for (const char* text : {"nobody", "7.3", "7.3.2", "space0.0", "space12.0", "keeper15.0"})
    CHECK(to_string(view::address_in(text).value()) == text);
  CHECK(view::address_in("space3.0") == space_address(3));
  for (const char* text : {"", "space", "space3", "keeper16.0", "1.2.3.4", "1.268435456", "-1.0"})
    CHECK_FALSE(view::address_in(text));
}

struct signpost {
  vertex_ref to;
  THRONG_STATE(signpost, to)
};

TEST_CASE("a ref is the address of its vertex, where the graph is known") {
  const detail::type_schema schema = detail::schema_of<signpost>();
  const view::graph_blocks graph{.first = 10, .count = 2};
  const auto bytes_for = [&](const char* to) {
    return view::bytes_of(schema, {{"to", to}}, graph);
  };
  const auto shown_with = [&](const detail::byte_buffer& bytes, view::graph_blocks known) {
    return view::json_of(schema, {bytes.data(), bytes.size()}, known)["to"];
  };
  for (const char* to : {"11.5", "nobody"}) CHECK(shown_with(bytes_for(to), graph) == to);
  CHECK(shown_with(bytes_for("11.5"), {})["bits"] == 32768 + 5);
  for (const char* to : {"9.5", "12.5", "11.5.1", "x"})
    CHECK_THROWS_AS(bytes_for(to), view::rejection);
}

TEST_CASE("a long list is cut, and the fields behind it are still right") {
  assortment value;
  for (int nth = 0; nth != 500; ++nth) value.counts[std::to_string(nth)] = nth;
  value.tree.mark = 9;
  CHECK(shown(value)["counts"].size() == 100);
  CHECK(shown(value)["tree"]["mark"] == 9);
}

TEST_CASE("a field that does not fit is named") {
  const auto check_named = [](const char* fields, const char* cause) {
    CHECK_THROWS_WITH_AS(assortment_from(json::parse(fields)), doctest::Contains(cause),
                         view::rejection);
  };
  check_named(R"({"flag": 1})", "assortment.flag: expected true or false");
  check_named(R"({"pair": [1, 256]})", "pair[1]: expected a whole number from 0 to 255");
  check_named(R"({"pair": [1]})", "a list of 2");
  check_named(R"({"maybe": 1.5})", "from -32768 to 32767");
  check_named(R"({"either": {"index": 2}})", "an index below 2");
  check_named(R"({"friend_of": "1.x"})", "an address");
  check_named(R"({"rato": 1})", "did you mean 'ratio'");
  check_named(R"({"shelf": {"width": 1}})", "width");
}

}  // namespace
}  // namespace throng::test
