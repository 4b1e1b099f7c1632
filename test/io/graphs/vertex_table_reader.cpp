#include "test/io/graphs/listing.hpp"
#include "throng/worlds/graphs/vertex_record.hpp"

namespace throng::test {
namespace {

void check_vertex_files(const std::string& edges, const std::string& graph,
                        std::initializer_list<std::string> files) {
  for (const std::string& file : files) {
    CAPTURE(file);
    CHECK(graph_or_refusal(edges, {.vertices = file}) == graph);
  }
}

}  // namespace

TEST_CASE("a list of vertices adds the isolated ones") {
  check_vertex_files("1 2\n", "1 2 7: 1>2",
                     {"1\n2\n7", "7\n7\n", "# ids\r\n7\r\n\r\n", "Id\n7\n", "people\n7\n",
                      "All of my people\nid\n1\n7\n", "1,\n7,\n"});
  check_vertex_files("A B,C D\n", "A B C D E F: A B>C D",
                     {"E F\nA B\nC D\n", "name\nA B\nE F\n", "\"E F\"\n"});
}

TEST_CASE("a table of vertices gives numbers and texts") {
  check_vertex_files("1 2\n",
                     "1(age=30.5)(town='Oslo, N') 2(age=nan)(town='') 7(age=nan)(town='Rome'): 1>2",
                     {"id,age,town\n1,30.5,\"Oslo, N\"\n7,NA,Rome\n",
                      "People\n\nNr;age;town\n7;;Rome\n1;30,5;Oslo, N\n",
                      "\tage\tID\ttown\n0\t30.5\t1\tOslo, N\n1\t\t7\tRome\n",
                      "vertex age town\n1 30.5 \"Oslo, N\"\n7 NA Rome\n"});
}

TEST_CASE("the id column is the one that the edges use") {
  check_vertex_files("a,b\n", "a(ID=10) b(ID=20): a>b", {"Name,ID\na,10\nb,20\n"});
  check_vertex_files("10,20\n", "10(Name='a') 20(Name='b'): 10>20", {"Name,ID\na,10\nb,20\n"});
}

TEST_CASE("a table's attribute takes the place of the graph's own") {
  check_vertex_files("[1,5,[]]\n", "1(value=6):", {"id,value\n1,6\n"});
}

TEST_CASE("a bad table of vertices is refused") {
  const auto refusal = [](const char* file) { return graph_or_refusal("1 2", {.vertices = file}); };
  CHECK(refusal("id,a\n1,2\n1,3\n") == "v:3: the vertex '1' is described twice");
  CHECK(refusal("id,a\n1,2\nTotal,2\n").starts_with("v:3: 'Total' is not a whole number"));
  CHECK(refusal("") == "v: the file is empty");
  CHECK(refusal("id,a,a\n") == "v:1: two columns are called 'a'");
  CHECK(refusal("id,a\n,3\n") == "v:2: a vertex is missing");
  CHECK(refusal("1,30\n2,40\n").starts_with("v:1: a table of vertices needs a header"));
  CHECK(refusal("id\ta\n1\t1,234\n").starts_with("v:2: the comma in '1,234' may mark"));
}

TEST_CASE("a table of attributes that would be large and nearly all blank is refused") {
  std::string header = "id";
  for (int nth = 0; nth != 500; ++nth) header += fmt::format(",a{}", nth);
  CHECK(graph_or_refusal("50000\n1 2\n", {.vertices = header + "\n50000,7,8\n"}) ==
        "v: 500 attributes of 50000 vertices are too many, when only 2 values are given");
}

TEST_CASE("a name that was guarded from spreadsheets is matched") {
  check_vertex_files("@a,'=b\n", "'=b(n=2) @a(n=1): @a>'=b", {"vertex,n\n'@a,1\n'=b,2\n"});
}

TEST_CASE("vertices that would be strangers to the graph are refused") {
  check_bad_graphs({{"1 2\n", "v:1: the column 'id' names no vertex"}},
                   {.vertices = "id,a\n7,1\n"});
  check_bad_graphs({{"p1 p2\n", "v:1: 'person' may be a header or a vertex"}},
                   {.vertices = "person\np1\np2\n"});
  check_vertex_files("p1 p2\n", "p1 p2 person: p1>p2", {"id\nperson\np1\n"});
}

TEST_CASE("the value that makes a column text is named when a number is asked for") {
  const scratch_folder folder;
  const listing graph(graph_file(folder.write("f", "1 2\n3 4\n"),
                                 {folder.write("v", "id;age\n1;2,5\n2;NA\n3;1x\n4;y\n")}));
  CHECK_THROWS_WITH_AS(vertex_record(graph.outline, 0, {}).number("age"),
                       "the attribute 'age' holds text, not numbers: the vertex 3 has '1x'",
                       input_error);
}

}  // namespace throng::test
