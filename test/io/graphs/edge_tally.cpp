#include "test/io/graphs/listing.hpp"

namespace throng::test {

TEST_CASE("a slip among ids is named") {
  std::string many;
  for (int n = 0; n < 500; ++n) many += fmt::format("{}\t{}\n", n, n + 1);
  check_bad_graphs({{"1 2\n2 3\n3 4o\n4 5\n", "f:3: '4o' is not a whole number"},
                    {"1o 2\n2 3\n", "f:1: '1o' is not a whole number"},
                    {"1 2\nfoo bar\n2 3\n", "f:2: 'foo' is not a whole number"},
                    {"1 2\n3 4.5\n", "f:2: '4.5' is not a whole number"},
                    {many + "5000x\t1\n1\ty\n" + many, "f:501: '5000x' is not a whole number"},
                    {"1,2\n2,NA\n", "f:2: a vertex is missing: 'NA'"},
                    {"from,to\n1,2\n2,NA\n", "f:3: a vertex is missing: 'NA'"}});
}

TEST_CASE("names and numbers may be mixed on purpose") {
  check_graphs("1 2 4o: 1>2 2>4o", {"source target\n1 2\n2 4o\n"});
  check_graphs("1 2 x: 1>2 2>x x>1", {"1 2\n2 x\nx 1\n"});
  check_graphs("-1 1 2: 1>2 2>-1", {"1 2\n2 -1\n"});
}

TEST_CASE("a file with fewer edges than SNAP or KONECT promise is refused") {
  check_bad_graphs({{"# Roads\n# Nodes: 3 Edges: 3\n1 2\n2 3\n",
                     "f:2: this line promises 3 edges, but the file has 2"},
                    {"# Nodes: 9 Edges: 4\n1 2\n2 3\n", "f:1: this line promises 4 edges"},
                    {"% asym unweighted\n% 5 3 3\n1 2\n", "f:2: this line promises 5 edges"}});
  check_graphs("1 2 3: 1>2 2>3",
               {"# Nodes: 3 Edges: 2\n1 2\n2 3\n", "# Nodes: 3 Edges: 1\n1 2\n2 3\n",
                "# Nodes: 3 Edges: 4\n1 2\n2 3\n", "% May\n% 5 2020\n1 2\n2 3\n"});
}

TEST_CASE("a first row that may be the graph's size is refused") {
  check_bad_graphs({{"5 3\n1 2 1\n2 3 1\n3 4 1\n", "f:1: this may be an edge, or the numbers"},
                    {"2 3\n1 2\n2 1\n2 2\n", "f:1: this may be an edge, or the numbers"}});
  check_graphs("1 2 3: 1>2 2>3=5 3>1=6", {"1 2\n2 3 5\n3 1 6\n"});
  check_graphs("1 2 3: 3>1 1>2=5 2>3=6", {"3 1\n1 2 5\n2 3 6\n"});
}

}  // namespace throng::test
