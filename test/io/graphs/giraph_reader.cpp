#include "test/io/graphs/listing.hpp"

namespace throng::test {

TEST_CASE("a line of Giraph's is a vertex with its value and its edges") {
  check_graphs("1(value=0.5) 2(value=nan) 18446744073709551615(value=-3): 1>2=4 1>1",
               {"[1,0.5,[[2,4],[1,1]]]\n[18446744073709551615,-3,[]]\n",
                " [ \"1\", 0.5, [ [2, 4.0], [1] ] ]\r\n\r\n[18446744073709551615, -3, []]"});
  check_graphs("a(value='x') b(value=''): a>b", {R"(["a","x",[["b",1]]])"});
}

TEST_CASE("a bad line of Giraph's is named") {
  check_bad_graphs({
      {"[1,0,[]]\n[2,0,[[1,1]", "f:2: the line is not valid JSON"},
      {"[1,0]", "f:1: expected [id, value"},
      {"[1,0," + std::string(1000, '['), "f:1: expected [id, value"},
      {"[1,0,[2]]", "f:1: expected an edge as [target, weight]"},
      {"[1,[0],[]]", "f:1: a value must be a number or a string"},
      {"[1,0,[[2,\"x\"]]]", "f:1: the weight 'x' is not a number"},
      {"[1,0,[]]\n[1,0,[]]", "f:2: the vertex '1' is described twice"},
  });
}

}  // namespace throng::test
