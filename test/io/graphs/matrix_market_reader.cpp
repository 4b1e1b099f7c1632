#include "test/io/graphs/listing.hpp"

namespace throng::test {
namespace {

std::string matrix_file(std::string_view kind, std::string_view body) {
  return fmt::format("%%MatrixMarket matrix coordinate {}\n{}", kind, body);
}

}  // namespace

TEST_CASE("every entry of a matrix is an edge from its row to its column") {
  check_graphs("1 2 3 4: 1>2=0 3>3=-2 3>1=5",
               {matrix_file("real general", "% note\n\n4 4 3\n1 2 0.0\n3 3 -2.\n3 1 .5E1"),
                matrix_file("Integer General", " 4\t4 3 \r\n1 2 0\r\n\r\n3 3 -2\r\n3 1 +5\r\n")});
  check_graphs("1 2: 2>1",
               {matrix_file("pattern general", "2 2 1\n2 1\n"),
                "Title\n%MatrixMarket MATRIX coordinate pattern general\n2 2 1\n2 1\n"});
  check_graphs("1 2: 2>1=5", {matrix_file("complex general", "2 2 1\n2 1 3 -4\n")});
}

TEST_CASE("a matrix with a symmetry is undirected, or else mirrored") {
  const std::string symmetric = matrix_file("real symmetric", "2 2 2\n2 1 5\n1 1 1\n");
  const std::string hermitian = matrix_file("complex hermitian", "2 2 2\n2 1 3 4\n1 1 1 0\n");
  check_graphs("1 2: 2-1=5 1-1", {symmetric, hermitian});
  check_graphs("1 2: 2>1=5 1>2=5 1>1", {symmetric, hermitian}, {.directed = true});
  check_graphs("1 2: 2>1=5 1>2=-5", {matrix_file("real skew-symmetric", "2 2 1\n2 1 5\n")},
               {.directed = true});
}

TEST_CASE("a matrix that disagrees with its header is refused") {
  const auto real = [](std::string_view body) { return matrix_file("real general", body); };
  check_bad_graphs({
      {real("2 2 2\n1 2 1\n"), "f:2: the header promises 2 entries, but the file has 1"},
      {real("2 2 1\n1 2 1\n2 1 1\n"), "f:4: more than the 1 entries"},
      {real("2 2 1\n0 1 1\n"), "f:3: expected an index from 1 to 2, not '0'"},
      {real("2 2 1\n1 3 1\n"), "f:3: expected an index from 1 to 2, not '3'"},
      {real("2 2 1\n1 2\n"), "f:3: the entry lacks a value"},
      {real("2 2 1\n1 2 1 1\n"), "f:3: '1' is more than the banner says"},
      {real("2 2 1\n1 2 NaN\n"), "f:3: the weight 'NaN' is not a number"},
      {real("2 3 0\n"), "f:2: the matrix is 2 by 3"},
      {real("2 2\n"), "f:2: expected the numbers of rows"},
      {real("4000000000 4000000000 1\n1 2 1\n"), "f:2: 4000000000 vertices are too many"},
      {real("4000000000 4000000000 9000000000\n4000000000 1 1\n"), "f:2: the header promises"},
      {matrix_file("text general", ""), "f:1: 'text' is not pattern"},
      {matrix_file("real upper", ""), "f:1: 'upper' is not general"},
      {"%%MatrixMarket matrix array real general\n", "f:1: only a 'matrix coordinate' file"},
  });
  check_bad_graphs({{"2 2 1\n1 2\n", "f.mtx:1: expected a banner"}}, {"f.mtx"});
}

}  // namespace throng::test
