#include <initializer_list>
#include <string>
#include <utility>

#include <doctest/doctest.h>

#include "pictures.hpp"

namespace throng::test {
namespace {

using namespace std::string_literals;

const std::string glider = ".O./..O/OOO";

void check_gliders(std::initializer_list<std::string> files) {
  for (const std::string& file : files) {
    CAPTURE(file);
    CHECK(picture_or_refusal(file) == glider);
  }
}

/// Each file is refused with a message that starts as given.
void check_refusals(std::initializer_list<std::pair<std::string, std::string>> refusals) {
  for (const auto& [file, message] : refusals) {
    CHECK(picture_or_refusal(file).substr(0, message.size()) == message);
  }
}

}  // namespace

TEST_CASE("RLE is read as people save it") {
  check_gliders({
      "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
      "\xEF\xBB\xBFx = 3, y = 3\r\nbo$2bo$\r\n3o!",
      "#C old Mac\rx=3,y=3\rbo$2bo$3o!\r",
      "X = 3, Y = 3, RULE = B3/S23\nBO$2BO$3O!",
      "\n\n  x\t=\t3;\ty = 3,  \n\n bo $ 2bo $ 3\no ! \n\n",
      "1970\nBob!\nx = 3, y = 3\nbo$2bo$3o!",
      "x = 3, y = 3\nbo$\n#C midway\n2bo$3o! found in 1970\n5o$5o!",
      "#P -1 -1\n#R -1 -1\ny = 3, x = 3\nbo$2bo$3o!",
      "A glider\nbo$2bo$3o!",
  });
}

TEST_CASE("an RLE header's size keeps its margins, and grows to hold every cell") {
  CHECK(picture_or_refusal("x = 4, y = 3\n$bo!") == "..../.O../....");
  CHECK(picture_or_refusal("x = 2, y = 1\nbo$2bo$3o!") == glider);
  CHECK(parse_life_pattern("x = 0, y = 0\n!").population() == 0);
}

TEST_CASE("plaintext is read as people save it") {
  check_gliders({
      "!Name: Glider\n!\n.O.\n..O\nOOO\n",
      ".*\r\n..*\r\n***",
      ".o\r\r\n..o\r\r\nooo\r\r\n",
      "Glider 1\n\n  .O.  \n  ..O\n  OOO\n\n\x1A",
      ".....\n..O..\n! midway\n...O.\n.OOO.\n.....\n",
  });
  CHECK(picture_or_refusal("OO\n\nO\nO") == "OO/../O./O.");
}

TEST_CASE("Life 1.05 blocks land at their positions") {
  check_gliders({
      "#Life 1.05\n#D Glider\n#N\n#P -1 -1\n.*\n..*\n***\n",
      "#Life 1.05\n#P 7 12\n***\n#P 8 10\n*\n\n.*\n#P 8 12\n*\n",
      "#p 0,2\n***\n#p\n.*\n..*\n",
      "#Life 1.05\n.*\n..*\n#P 0 2\n***\n",
  });
}

TEST_CASE("Life 1.06 takes cells in any order, once each") {
  check_gliders({
      "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
      "Breeder 1\n#life 1.06\n2\t2\n+1\t0\n\n0\t2\n2\t1\n1\t2\n2\t2\n",
      "x,y\n1,0\n2, 1\n,\n0;2\n1;2;\n2,2",
  });
}

TEST_CASE("a file's rule and torus are reported only if it states them") {
  const life_rule highlife = life_rule::parse("B36/S23");
  const life_pattern stated = parse_life_pattern("x = 1, y = 1, rule = b36/s23:T72, 48,\no!");
  CHECK(stated.rule == highlife);
  CHECK(stated.torus == extent{72, 48});
  CHECK(parse_life_pattern("x = 1, y = 1\nrule = Life:t9\no!").torus == extent{9, 9});
  CHECK(parse_life_pattern("#r 23/36\nx = 1, y = 1\no!").rule == highlife);
  CHECK(parse_life_pattern("#Life 1.05\n#R 23/36\n#P\n*").rule == highlife);
  CHECK(parse_life_pattern("#Life 1.05\n#N\n#P\n*").rule == life_rule{});

  const life_pattern silent = parse_life_pattern("#N Dot\n#Remark\nx = 1, y = 1\no!");
  CHECK_FALSE(silent.rule);
  CHECK_FALSE(silent.torus);
}

TEST_CASE("flawed RLE is refused with its line and cause") {
  check_refusals({
      {"x = 3, y = 3\r\n\r\nbo$2bo$3\r\n", "f:3: the pattern does not end with '!'"},
      {"x = 3, y = 3\n", "f:1: the pattern does not end with '!'"},
      {"x = 1, y = 1\no\nx = 1, y = 1\no!", "f:3: the pattern above this header lacks"},
      {"x = 3, y = 1\n2AB!", "f:2: 'A' is a multi-state cell"},
      {"x = 3, y = 1\no?!", "f:2: '?' is not RLE"},
      {"x = 3, y = 1\n0o!", "f:2: a run count is zero"},
      {"x = 3, y = 1\n18446744073709551617o!", "f:2: a run count is above"},
      {"999999999b999999999b999999999bo!", "f:1: a cell lies more than"},
      {"x = 4294967297, y = 1\no!", "f:1: x must be a whole number"},
      {"x = 1, y = -1\no!", "f:1: y must be a whole number"},
      {"x = 1, z = 1\no!", "f:1: expected a header like"},
      {"x = 1, y = 1, rule = 345/2/4\no!", "f:1: rule '345/2/4': Generations"},
      {"rule = Life:P9,9\no!", "f:1: topology 'P9,9': a bounded plane"},
      {"rule = Life:K9*,9\no!", "f:1: topology 'K9*,9': a Klein bottle"},
      {"rule = Life:T9+1,9\no!", "f:1: topology 'T9+1,9': a shifted edge"},
      {"rule = Life:T9,0\no!", "f:1: topology 'T9,0': a side of zero"},
  });
}

TEST_CASE("flawed or ambiguous pictures and coordinates are refused, never skipped") {
  check_refusals({
      {"OOX\n.O.\n", "f:1: 'X' is not a cell"},
      {" O\n  O\nOOO\n", "f:2: the row is indented"},
      {".O\n\n..O\n\nOOO\n", "f:5: blank lines part all the rows"},
      {"#Life 1.05\n#P 1\n*\n", "f:2: expected '#P x y'"},
      {"#Life 1.06\n0 0\n1 2 3\n", "f:3: expected two integers"},
      {"0 0\n1-2\n", "f:2: expected two integers"},
      {"NaN,4\n0,0\n", "f:1: 'NaN,4' is not"},
      {"0 -99999999999\n", "f:1: a cell lies more than"},
  });
}

TEST_CASE("what is no pattern is named for what it is") {
  check_refusals({
      {"", "f: the file is empty"},
      {" \r\n\n", "f: the file is empty"},
      {"#N Nothing\n", "f:1: the file holds no cells"},
      {"\xFF\xFEx\0"s, "f: the file is UTF-16"},
      {"\x1F\x8B\x08\0"s, "f: the file is binary"},
      {"<html>\n", "f:1: '<html>' is not RLE, plaintext"},
  });
}

}  // namespace throng::test
