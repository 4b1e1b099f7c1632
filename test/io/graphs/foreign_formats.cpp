#include "test/io/graphs/listing.hpp"

namespace throng::test {

TEST_CASE("other formats are refused by name") {
  check_bad_graphs(
      {{"# a\nb\nc\n# b\nc\n", "f:1: this looks like LGL"},
       {"# 0\n1 5\n2 7\n# 1\n2 3\n", "f:1: this looks like LGL"},
       {"Creator \"igraph\"\nVersion 1\ngraph\n[\n", "f:1: this looks like GML"},
       {"graph\n[\n  directed 0\n", "f:1: this looks like GML"},
       {"version https://git-lfs.github.com/spec/v1\nsize 9\n", "f:1: this is a Git LFS pointer"},
       {"edges" + std::string(252, '\0') + "ustar", "f: this is a tar archive"},
       {"BZh91AY&SY", "f: this is bzip2 data"},
       {"PK\3\4", "f: this is a zip archive"}});
}

TEST_CASE("comments of one word do not make an edge list LGL") {
  check_graphs("1 2 3: 1>2 2>3",
               {"# old\n1 2\n# new\n2 3\n", "# 1\n1 2\n# 2\n2 3\n", "# edges\n1,2\n2,3\n"});
}

}  // namespace throng::test
