#include "test/io/graphs/listing.hpp"

namespace throng::test {

TEST_CASE("a METIS file has a line for each vertex, even an empty one") {
  check_graphs("1 2 3 4: 1-3 3-1",
               {"4 1\n3\n\n1\n\n", "% top\n4 1 000\r\n 3 \r\n% inside\r\n\r\n1\r\n\r\n\r\n",
                "4 1 0\r3\r\r1\r\r"});
  check_graphs("1 2: 1-1 1-2 2-1", {"2 2\n1 2\n1\n"}, {"f.graph"});
  check_graphs("1 2: 1>2 2>1", {"2 1\n2\n1"}, {.directed = true});
}

TEST_CASE("the format code of METIS adds weights and sizes") {
  check_graphs("1 2: 1-2=7 2-1=7", {"2 1 1\n2 7\n1 7\n", "2 1 001\n2 7\n1 7\n"});
  check_graphs("1(weight=4) 2(weight=5): 1-2 2-1", {"2 1 10\n4 2\n5 1\n"});
  check_graphs("1(size=4) 2(size=5): 1-2 2-1", {"2 1 100\n4 2\n5 1\n"});
  check_graphs("1(size=9)(weight1=3)(weight2=4) 2(size=8)(weight1=5)(weight2=6): 1-2=7 2-1=7",
               {"2 1 111 2\n9 3 4 2 7\n8 5 6 1 7\n"});
}

TEST_CASE("the name decides where METIS and an edge list look alike") {
  const std::string triangle = "3 3\n2 3\n1 3\n1 2\n";
  check_graphs("1 2 3: 1-2 1-3 2-1 2-3 3-1 3-2", {triangle}, {"f.GRAPH"});
  check_graphs("1 2 3: 3>3 2>3 1>3 1>2", {triangle});
}

TEST_CASE("a METIS file that disagrees with its header is refused") {
  check_bad_graphs(
      {
          {"3 1\n2\n1\n", "f.graph:1: the header promises 3 vertices, but the file has 2"},
          {"2 1\n2\n1\n1\n", "f.graph:4: more than the 2 vertices"},
          {"2 2\n2\n1\n", "f.graph:1: the header promises 2 edges"},
          {"2 1\n3\n1\n", "f.graph:2: expected a neighbor from 1 to 2"},
          {"2 1\n2\n0\n", "f.graph:3: expected a neighbor from 1 to 2"},
          {"3 1\n2\n3\n\n", "f.graph: some edge is listed at only one of its ends"},
          {"2 1 1\n2 1\n1\n", "f.graph:3: the last neighbor lacks its weight"},
          {"1 0 10\n\n", "f.graph:2: expected the vertex's weight"},
          {"2 1 2\n2\n1\n", "f.graph:1: expected a METIS header"},
          {"99999999999 1\n", "f.graph:1: 99999999999 vertices are too many"},
          {"4000000000 4000000000\n4000000000\n", "f.graph:1: the header promises"},
          {"1 0 10 99999999999\n", "f.graph:1: the vertices have more than 10000 attributes"},
      },
      {"f.graph"});
}

}  // namespace throng::test
