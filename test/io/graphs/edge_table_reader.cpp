#include "test/io/graphs/listing.hpp"
#include "test/support/seeded_property.hpp"

namespace throng::test {
namespace {

struct saved_edge {
  std::string from;
  std::string to;
  double weight;
};

/// Ids of every length, or names that need quotes.
std::vector<saved_edge> arbitrary_edges(bool has_names) {
  const auto vertex = [has_names] {
    if (has_names) {
      return "v" + *rc::gen::element<std::string>("", " a", ",", ";", "\"", "\t", "\n") + "z";
    }
    return std::to_string(*rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()) >>
                          *rc::gen::resize(100, rc::gen::inRange(0, 64)));
  };
  std::vector<saved_edge> edges(*rc::gen::inRange<std::size_t>(1, 30));
  for (saved_edge& edge : edges) edge = {vertex(), vertex(), *rc::gen::inRange(-999, 999) / 4.0};
  return edges;
}

std::string as_quoted_cell(std::string_view text) {
  std::string cell = "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace

TEST_CASE("an edge list is read as people save it") {
  check_graphs("1 2 3: 1>2 2>3", {"1 2\n2 3\n",
                                  "1 2\n2 3",
                                  "1\t2\r\n2\t3\r\n",
                                  "1 2\r2 3\r",
                                  "1 2\r\r\n2 3\r\r\n",
                                  "\uFEFF1,2\n2,3\n",
                                  "1,2\n#7,8\n2,3\n",
                                  "1;2;\n;;\n2;3;\n",
                                  "1|2\n2|3\n",
                                  " 1   2 \n\n2\t3\n\x1a",
                                  "# a\n% b\n1 2\n// c\n2 3 # d\n",
                                  "1, 2\n2, 3\n",
                                  "\"1\",\"2\"\n\"2\",\"3\"\n",
                                  "1.0 2.0\n2 3.000e+00\n",
                                  "01 02\n2 +3\n",
                                  "1 2 {}\n2 3 {'color': 'red'}\n",
                                  "My graph of May\n1 2\n2 3\n",
                                  "Flights from A to B\n1 2\n2 3\n",
                                  "left right\n1 2\n2 3\n",
                                  "sep=;\nQuelle;Ziel\n1;2\n2;3\n"});
}

TEST_CASE("the third column of an edge list is the weight, and further ones are ignored") {
  check_graphs("1 2 3: 1>2=0.5 2>3=-4 3>1",
               {"1 2 .5\n2 3 -4\n3 1\n", "1 2 5e-1 7 x\n2 3 -4.0 8 y\n3 1 1 9 z\n",
                "1;2;0,5\n2;3;-4\n3;1;\n", "1 2 0,5\n2 3 -4\n3 1 NA\n",
                "1\t2\t0.5\t7\n2\t3\t-4\t8\n3\t1\t\t9\n",
                "1 2 {'weight': 0.5}\n2 3 {'a': 1, 'weight': -4}\n3 1 {}\n"});
}

TEST_CASE("loops and repeats are passed on") {
  check_graphs("1 2: 1>1 1>2 1>2=3", {"1 1\n1 2\n1 2 3\n"});
}

TEST_CASE("columns are found by their names") {
  check_graphs(
      "a b c d: a>b c=2 b c>d",
      {"Source,Target,Weight\na,b c,2\nb c,d,1\n", "weight\tTO\tFROM\n2\tb c\ta\n\td\tb c\n",
       "\"\",\"from\",\"to\",\"cost\"\n\"1\",\"a\",\"b c\",2\n\"2\",\"b c\",\"d\",1\n",
       "Ties\n,,\nsource_id,target_id,year,Distance (km)\na,b c,1999,2\nb c,d,2001,1\n",
       "src;dst;km\na;b c;2\nsrc;dst;km\nb c;d;1\n", "who,whom,often\na,b c,2\nb c,d,1\n",
       "a,b c,2\nb c,d,1\n", "a \"b c\" 2\n\"b c\" d 1\n"});
  check_graphs("a b: a>b", {"gene1,gene2\na,b\n", "from,to,year\na,b,1999\n",
                            "source,target,type\na,b,friend\n"});
}

TEST_CASE("a first row whose names recur is an edge") {
  check_graphs("u v w: u>v v>w", {"u v\nv w\n"});
  check_graphs("node1 node2 node3 node4: node1>node2 node3>node4", {"node1,node2\nnode3,node4\n"});
  check_graphs("1 2 a b: a>b 1>2 2>a", {"a b\n1 2\n2 a\n"});
}

TEST_CASE("ids take 64 bits, and all else makes names in natural order") {
  check_graphs("0 18446744073709551615: 18446744073709551615>0", {"18446744073709551615 0\n"});
  const scratch_folder folder;
  const listing named(graph_file(folder.write("f", "10 9\nn10 n2\n-3 0.5\n007 N\n00e5 1e30\n")));
  CHECK(named.text().starts_with("-3 00e5 0.5 007 9 10 1e30 N n2 n10:"));
  CHECK(std::set(named.outline.ids.begin(), named.outline.ids.end()) ==
        std::set<vertex_id>{0, 1, 2, 3, 4, 5, 6, 7, 8, 9});
  CHECK(listing(graph_file(folder.write("f", "18446744073709551616 0\n"))).outline.names ==
        std::vector<std::string>{"18446744073709551616", "0"});
}

TEST_CASE("names that share a long start are ranked by their ends") {
  std::string file;
  for (int n = 300; n > 0; --n) file += fmt::format("http://example.org/people/{} hub\n", n);
  const scratch_folder folder;
  const listing graph(graph_file(folder.write("f", file)));
  for (std::size_t vertex = 0; vertex < graph.outline.ids.size(); ++vertex) {
    const vertex_id rank = graph.outline.ids[vertex];
    CHECK(graph.name(vertex) ==
          (rank == 300 ? "hub" : fmt::format("http://example.org/people/{}", rank + 1)));
  }
}

TEST_CASE("a lone number on the first line counts the vertices") {
  check_graphs("1 2 3 4: 1>2", {"4\n1 2\n", "# size\n4,\r\n1,2\r\n"});
  check_graphs("0 1 2 3: 0>2", {"4\n0 2\n"});
  check_graphs("10 20: 10>20", {"2\n10 20\n"});
  check_graphs("1 2:", {"2\n"});
  check_bad_graphs({{"3\n0 3\n", "f:1: the count is 3 vertices, but the edges name 2"},
                    {"1\na b\n", "f:1: the count is 1 vertices"},
                    {"4000000000\n1 2\n", "f:1: 4000000000 vertices are too many; over"},
                    {"99999999999\n1 2\n", "f:1: 99999999999 vertices are too many; the limit"}});
}

TEST_CASE("the user's direction overrules that of Gephi and KONECT") {
  const std::string gephi = "Source,Target,Type\na,b,Undirected\n";
  check_graphs("a b: a-b", {gephi, "% sym unweighted\na b\n"});
  check_graphs("a b: a>b b>a", {gephi, "% sym unweighted\na b\n"}, {.directed = true});
  check_graphs("a b: a-b", {"a b\n", "Source,Target,Type\na,b,Directed\n"}, {.directed = false});
  check_graphs("a b c: a>b b>c c>b", {"Source,Target,Type\na,b,Directed\nb,c,Undirected\n"});
  check_graphs("a b c: a>b b>a b>c", {gephi + "b,c,Directed\n"}, {.directed = true});
  check_bad_graphs({{gephi + "b,c,Directed\n", "f:3: a directed edge in an undirected graph"}});
}

TEST_CASE("a malformed or ambiguous row is named") {
  check_bad_graphs({
      {"1 2\n\n3\n", "f:3: expected two vertices, but found only '3'"},
      {"1,2\r\n,3\r\n4,5\r\n", "f:2: a vertex is missing"},
      {"1 2 0.5\n2 3 1,200.5\n", "f:2: the weight '1,200.5' is formatted; save plain numbers"},
      {"1,2\n2,3" + std::string(1'000'000, ','), "f:2: the row has more than 1000000 separators"},
      {"1 2 1\r2 3 x\r", "f:2: the weight 'x' is not a number"},
      {"1 2 0.5\n2 3 nan\n", "f:2: the weight 'nan' is not a number"},
      {"1 2 0.5\n2 3 1e999\n", "f:2: the weight '1e999' is infinite"},
      {"1\t2\t1,234\n", "f:1: the comma in '1,234' may mark decimals or thousands"},
      {"1;2;0.5\n2;3;0,5\n", "f:2: '0,5' has a comma, but '0.5' on line 1"},
      {"from,to\nFox, George,Penn\n", "f:2: the row has 3 cells, but the header has 2"},
      {"from,to\n1,2,3\n", "f:2: the row has 3 cells"},
      {"from,to\n\"a,b\nc,d\n", "f:2: a quote is not closed"},
      {"from,to\n\"a,b\nc,\"d\"\n", "f:2: a quote is not closed"},
      {"from,to\n#love,#hate\n", "f:2: '#love' may be a name or start a comment"},
      {"from,to\n#1,#2\n", "f:2: '#1' may be a name"},
      {"a,b\nsource,target\nc,d\n", "f:1: this may be an edge, or a title"},
      {"1 2 3\n2 1\n3 1 2 4 5\n", "f:3: this looks like a list of neighbors"},
      {"% bip unweighted\n1 1\n", "f:1: both sides of this bipartite graph"},
      {"a " + std::string(70'000, 'b'), "f:1: the name 'bbb"},
  });
}

TEST_CASE("any edges come back as they were saved") {
  const scratch_folder folder;
  check_seeded([&] {
    const bool has_names = *rc::gen::arbitrary<bool>();
    const std::vector<saved_edge> edges = arbitrary_edges(has_names);
    const std::string separator = *rc::gen::element<std::string>(" ", "\t", ",", ", ", ";");
    const std::string end = *rc::gen::element<std::string>("\n", "\r\n", "\r", "\n\n# 1 2\n");
    const auto cell = [&](const std::string& text) {
      return has_names ? as_quoted_cell(text) : text;
    };
    std::string text;
    if (has_names || *rc::gen::arbitrary<bool>())
      text = fmt::format("from{0}to{0}w{1}", separator, end);
    for (const auto& [from, to, weight] : edges) {
      text += fmt::format("{0}{3}{1}{3}{2}{4}", cell(from), cell(to), weight, separator, end);
    }

    const listing graph(graph_file(folder.write("f", text)));
    RC_ASSERT(graph.edges.size() == edges.size());
    for (std::size_t i = 0; i < edges.size(); ++i) {
      RC_ASSERT(graph.name(graph.edges[i].from) == edges[i].from);
      RC_ASSERT(graph.name(graph.edges[i].to) == edges[i].to);
      RC_ASSERT(graph.edges[i].weight == edges[i].weight);
    }
  });
}

TEST_CASE("a column that numbers the rows is passed over") {
  check_graphs("10 20 30: 10>20 20>30",
               {"\"V1\" \"V2\"\n\"1\" 10 20\n\"2\" 20 30\n", "V1 V2\n1 10 20\n2 20 30\n",
                "\"to\" \"from\"\n\"1\" 20 10\n\"2\" 30 20\n", "id,node1,node2\n1,10,20\n2,20,30\n",
                ",0,1\n0,10,20\n1,20,30\n", "\"\",\"V1\",\"V2\"\n\"1\",10,20\n\"2\",20,30\n"});
  check_graphs("a b: a>b=5", {",0,1,2\n0,a,b,5\n", "\twho\twhom\toften\n7\ta\tb\t5\n"});
  check_graphs("1 2: 1>2=5", {"id,friend,weight\n1,2,5\n", "My graph\n1 2 5\n"});
  check_bad_graphs({{"id,boss,clerk\n1,10,20\n", "f:1: the first column may hold vertices or"},
                    {",3,1\n1,2,1\n", "f:1: a vertex is missing"}});
}

TEST_CASE("two rows on one line are refused") {
  check_bad_graphs({{"1 2\n2 3\n3 4 4 5\n5 6\n", "f:3: the row has 4 cells, more than"},
                    {"1,2,1,9\n2,3,1,9\n3,4,1,94,5,1,9\n", "f:3: the row has 7 cells"}});
  check_graphs("1 2 3: 1>2 2>3", {"1 2\n2 3 # since 1999\n", "1 2 1\n2 3 1 old friends\n"});
}

TEST_CASE("SNAP's comment makes a graph undirected") {
  check_graphs("1 2: 1-2", {"# Undirected graph: ../../data/output/dblp.ungraph.txt\n1\t2\n"});
}

TEST_CASE("a row without a direction does not speak for the others") {
  check_graphs("1 2 3: 1>2 3>2 2>3", {"source,target,type\n1,2,follows\n3,2,mutual\n",
                                      "source,target,type\n1,2,\n3,2,Undirected\n",
                                      "source,target,type\n1,2\n3,2,Undirected\n"});
  check_bad_graphs({{"source,target,type\n3,2,mutual\n1,2,follows\n", "f:3: a directed edge in"}});
}

TEST_CASE("names that start like comments are not lost") {
  check_bad_graphs({{"al bo\nal #love\n#love cy\n", "f:3: '#love' may be a name"},
                    {"#love cy\nal cy\n", "f:1: '#love' may be a name"},
                    {"#love,#hate\nal,#joy\n", "f:1: '#love' may be a name"},
                    {"from,to\n//lib:a,//lib:b\nx,y\n", "f:2: '//lib:a' may be a name"}});
  check_bad_graphs({{"al #love\n", "v:2: '#hate' may be a name"}}, {.vertices = "al\n#hate\n"});
  check_graphs("al bo cy: al>bo bo>cy", {"#source target\nal bo\n#second part\nbo cy\n",
                                         "#made for al and bo\nal bo\n# al cy\nbo cy\n"});
  check_graphs("1 2 3: 1>2 2>3", {"1 2\n#1 3\n2 3\n"});
}

TEST_CASE("what would give another graph than was meant is refused") {
  check_bad_graphs({{"node1,node2,start,end\n1,2,100,200\n", "f:1: the ends may be 'node1' and"},
                    {"from,to\na,1.0\nb,1\n", "f: among names, '1.0' and '1' may be"},
                    {"from,to\na,7\nb,007\n", "f: among names, '7' and '007' may be"},
                    {"from,to\n1,2\n#REF!,4\n", "f:3: a vertex is missing: '#REF!'"},
                    {"from,to\n1,2\n2,3\n3,NaN\n", "f:4: a vertex is missing: 'NaN'"},
                    {"from;to;weight\n1;2;950\n2;3;1.200\n", "f:3: between semicolons"}});
  check_graphs("1 2: 1>2",
               {"data1,data2,source,target\n8,9,1,2\n", "from,to,ts\n1,2,1600000000\n"});
  check_graphs("1 2 3: 1>2=1.2 2>3=0.5", {"from;to;weight\n1;2;1.200\n2;3;0.5\n"});
}

}  // namespace throng::test
