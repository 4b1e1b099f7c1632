#include "throng/io/tables/sheet.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "test/support/scratch_folder.hpp"
#include "throng/support/errors.hpp"

namespace throng::test {
namespace {

using detail::sheet;

sheet sheet_of(std::string_view text) {
  const scratch_folder folder;
  return {folder.write("f", text), [](std::string_view name) {
            return sheet::is_same_name(name, "name") || sheet::is_same_name(name, "birth-rate");
          }};
}

/// The cells of a table with names and rates, or the end of the message that refuses it.
std::string sheet_listing(std::string_view text) try {
  const sheet table = sheet_of(text);
  std::string listing;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (const auto name = table.column("name")) listing.append(table.text(row, *name)).append("=");
    listing.append(table.number_text(row, table.column("birth-rate").value())).append(" ");
  }
  return listing;
} catch (const input_error& error) {
  const std::string message = error.what();
  return message.substr(message.rfind("/f") + 1);
}

std::string sheet_in_utf16(std::u16string_view text) {
  return {reinterpret_cast<const char*>(text.data()), 2 * text.size()};
}

}  // namespace

TEST_CASE("a sheet reads the same however it was saved") {
  for (const std::string& text : std::vector<std::string>{
           "name,birth-rate\né,0.5\nb,2",
           "\xEF\xBB\xBFName;Birth Rate;;\r\né;0,5;;\r\n;;;\r\nb;2;;\r\n",
           "name\tbirth_rate\ré\t0.5\rb\t2\r",
           "sep=|\nname|birthrate\né|0,5\nb|2\n",
           "Rates, in May\n\n# a note\nname,birth-rate\né,.5\n# another\nb,2.0\n",
           "\"name\",\"birth\nrate\"\n\"é\",\"0,5\"\n\"b\",\"2\"\n",
           ",name,birth-rate\n0,é,50%\n1,b,2E+00\n",
           "name , birth-rate , note\n\xE9 , 0.5\nb , +2 , x\n",
           sheet_in_utf16(u"\uFEFFname\tbirth-rate\r\né\t0.5\r\nb\t2\r\n"),
       }) {
    CAPTURE(text);
    CHECK(sheet_listing(text) == "é=0.5 b=2 ");
  }
}

TEST_CASE("a sheet keeps the text of quoted cells") {
  CHECK(sheet_listing("name,birth-rate\n\" a, \"\"b\"\"\n007 \",1\n") == " a, \"b\"\n007 =1 ");
}

TEST_CASE("a sheet's numbers come in C's spelling") {
  CHECK(sheet_listing("birth-rate\n0,5\n1E+05\n1.234,5\n1.000.000\n1 000\n\u22122\n") ==
        "0.5 100000 1234.5 1000000 1000 -2 ");
  CHECK(sheet_listing("birth-rate\n1,000,000\n2,500\n1'000.25\n7.1%\n") ==
        "1000000 2500 1000.25 0.071 ");
  CHECK(sheet_listing("birth-rate\n18446744073709551615\n1.5E+15\n") ==
        "18446744073709551615 1.5000000000000000e+15 ");
  for (const char* bad : {"1,23,4", "1.2.3", "12 34", "--1", "1e", "inf", "1e999", "0x10", "$1",
                          "%", "-", ".", "#N/A", "1e5,0"}) {
    CHECK(sheet_listing(fmt::format("name;birth-rate\na;{}\n", bad)) ==
          fmt::format("f, row 2, column birth-rate: '{}' is not a number", bad));
  }
}

TEST_CASE("a mark before three digits is settled by the rest of the sheet, or refused") {
  CHECK(sheet_listing("birth-rate,x\n1.234,1\n") == "1.234 ");
  CHECK(sheet_listing("birth-rate;x\n1,234;1\n") == "1.234 ");
  CHECK(sheet_listing("birth-rate;x\n1.234;0,5\n") == "1234 ");
  CHECK(sheet_listing("birth-rate,x\n\"1,234\",0.5\n") == "1234 ");
  CHECK(sheet_listing("birth-rate;x\n1.234;0,5\n0.5;1\n") == "1.234 0.5 ");
  CHECK(sheet_listing("birth-rate,x\n\"1,234\",1\n")
            .starts_with("f, row 2, column birth-rate: '1,234' may be 1234 or 1.234"));
  CHECK(sheet_listing("birth-rate;x\n1.234;1\n").find("may be 1.234 or 1234") != std::string::npos);
}

TEST_CASE("money may have its currency beside it") {
  const sheet prices = sheet_of("name\n$0.399\n0,399\u00A0€\nUSD 0.399\n0,399\n");
  REQUIRE(prices.rows() == 4);
  for (std::size_t row = 0; row < 4; ++row) CHECK(prices.money(row, 0) == 0.399);
}

TEST_CASE("rows are numbered as a spreadsheet numbers them") {
  CHECK(sheet_listing("sep=,\nTitle\n\nname,birth-rate\n\"two\nlines\",1\n,\nb\n") ==
        "f, row 6, column birth-rate: the cell is empty, but needs a number");
}

TEST_CASE("a sheet that cannot be read rightly is refused") {
  const std::pair<const char*, const char*> refusals[] = {
      {"PK\3\4", "f: this is a workbook"},
      {"", "f: the table is empty"},
      {"a,b\n1,2\n", "f: no row names a known column; the first is 'a,b'"},
      {"name,birth-rate,Birth rate\n", "f:1: there are two columns named 'Birth rate'"},
      {"name,birth-rate\na,0,5\n", "f:2: the row has 3 cells, but the header has 2"},
      {"name,,birth-rate\na,0,5\n", "f, row 2: column 2 holds '0', but has no name"},
      {"name,birth-rate\n\"a,1\nb,2\n", "f:2: a quote is not closed"},
      {"\xFF\xFEn", "f: the file is not text"}};
  for (const auto& [text, message] : refusals) {
    CHECK_MESSAGE(sheet_listing(text).starts_with(message), sheet_listing(text));
  }
}

TEST_CASE("a sheet holds a million rows") {
  std::string text = "name\n";
  for (int row = 0; row < 1'000'000; ++row) text.append(std::to_string(row)).append("\n");
  const sheet table = sheet_of(text);
  REQUIRE(table.rows() == 1'000'000);
  CHECK(table.number(999'999, 0) == 999'999);
  CHECK(table.where(999'999, 0).ends_with(", row 1000001, column name"));
}

}  // namespace throng::test
