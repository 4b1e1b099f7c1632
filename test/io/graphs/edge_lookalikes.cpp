#include "test/io/graphs/listing.hpp"

namespace throng::test {

TEST_CASE("an adjacency matrix is refused") {
  std::string large;
  for (int cell = 1; cell <= 120 * 120; ++cell) large += cell % 120 == 0 ? "1\n" : "0 ";
  check_bad_graphs({{"0 1 0\n1 0 1\n0 1 1\n", "f:1: this looks like an adjacency matrix"},
                    {"0,2,0\n5,0,7\n0,1,0\n", "f:1: this looks like an adjacency matrix"},
                    {large, "f:1: this looks like an adjacency matrix"},
                    {",0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0\n", "f:2: this looks like an adjacency"},
                    {"a,b,c\n0,1,0\n1,0,1\n0,1,0\n", "f:2: this looks like an adjacency matrix"}});
  check_graphs("1 2 3 4: 1>2=3 2>3=4 3>4=5", {"1 2 3\n2 3 4\n3 4 5\n"});
}

TEST_CASE("a list of neighbors is refused") {
  check_bad_graphs({{"1 2 3\n2 1 3 4\n3 1 2\n4 2\n", "f:2: this looks like a list of neighbors"},
                    {"1 2 3 4\n2 1\n3 1\n4 1\n", "f:1: this looks like a list of neighbors"}});
  check_bad_graphs({{"1 2 3\n2 1\n", "f.adj: the name says that this lists"}}, {"f.adj"});
}

}  // namespace throng::test
