#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "test/examples/bundled.hpp"

namespace throng::test {
namespace {

enum class soil : std::uint8_t { sand, clay };

struct parcel_of_land : place {
  std::int8_t x = -3;
  soil kind = soil::clay;
  vec2 slope{0.5, -1};
  std::string owner = "=A1, \"Ada\"";
  std::optional<float> price = -0.1F;
  std::optional<int> tenant;
  std::vector<int> yields{-1, 2};
  std::map<std::string, bool> rights{{"way", true}};
  THRONG_STATE(parcel_of_land, x, kind, slope, owner, price, tenant, yields, rights)
};

std::string csv_row(const auto& fill) {
  std::string text;
  detail::csv_writer out{[&](std::string_view rows) { text += rows; }};
  fill(out);
  out.end_row();
  out.flush();
  return text;
}

}  // namespace

TEST_CASE("a text is quoted where it must be, and is no formula to a spreadsheet") {
  const std::pair<std::string, std::string> cases[] = {{"plain text", "plain text"},
                                                       {"", ""},
                                                       {"a,b", R"("a,b")"},
                                                       {"a;=1", R"("a;=1")"},
                                                       {R"(say "a")", R"("say ""a""")"},
                                                       {"two\nlines", "\"two\nlines\""},
                                                       {"=1+1", "'=1+1"},
                                                       {"-4", "-4"},
                                                       {"-4+4", "'-4+4"},
                                                       {"+1", "+1"},
                                                       {"-a", "'-a"},
                                                       {"@sum", "'@sum"},
                                                       {"\t=1", "\"'\t=1\""},
                                                       {"=f(1,2)", "\"'=f(1,2)\""},
                                                       {"a=b", "a=b"}};
  for (const auto& each : cases) {
    CHECK(csv_row([&](auto& out) { out.add_text(each.first); }) == each.second + '\n');
  }
}

TEST_CASE("a number reads back as it was, and NaN leaves its cell empty") {
  CHECK(csv_row([](auto& out) {
          out.add_number(std::numeric_limits<std::int64_t>::min());
          out.add_number(~std::uint64_t{0});
          out.add_number(0.1 + 0.2);
          out.add_number(0.1F);
          out.add_number(std::numeric_limits<double>::quiet_NaN());
          out.add_number(-std::numeric_limits<double>::infinity());
        }) == "-9223372036854775808,18446744073709551615,0.30000000000000004,0.1,,-inf\n");
}

TEST_CASE("a table has a column for each field, and each world has a table") {
  const simulation run{[](model& m) {
    m.places<parcel_of_land>(bounded{1, 1});
    m.places<parcel_of_land>(bounded{2, 1});
  }};
  CHECK(run.table_names() == std::vector<std::string>{"parcel_of_land", "parcel_of_land_2"});
  CHECK(table_text(run, "parcel_of_land") ==
        "x,y,x_,kind,slope.x,slope.y,owner,price,tenant,yields,rights\n"
        R"(0,0,-3,1,0.5,-1,"'=A1, ""Ada""",-0.1,,[-1 2],[[way 1]])"
        "\n");
}

TEST_CASE("a table of agents has their ids and inherited fields, and a header if there are none") {
  const simulation run{examples::wolf_sheep, {.arguments = {{"sheep", "3"}, {"wolves", "0"}}}};
  CHECK(run.table_names() == std::vector<std::string>{"meadow", "sheep", "wolf"});
  CHECK(table_rows(run, "sheep").size() == 3);
  CHECK(table_text(run, "wolf") == "id,x,y,energy\n");
}

}  // namespace throng::test
