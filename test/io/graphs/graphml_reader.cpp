#include "test/io/graphs/listing.hpp"

namespace throng::test {
namespace {

std::string graphml_file(std::string_view keys, std::string_view kind, std::string_view body) {
  return fmt::format("<graphml>{}<graph edgedefault='{}'>\n{}</graph></graphml>", keys, kind, body);
}

const std::string a_to_b = "<edge source='a' target='b'/>";

}  // namespace

TEST_CASE("GraphML's keys give weights and attributes, with their defaults") {
  check_graphs("a&b(age=30)(zip='007')(ok=1) c(age=nan)(zip='1')(ok=0): a&b-c=2 c-c=0.5",
               {R"(<?xml version="1.0"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="y">
  <key id="d0" for="node" attr.name="age" attr.type="int"/>
  <key id="d1" for="node" attr.name="zip" attr.type="string"><default>1</default></key>
  <key id="d2" for="node" attr.name="ok" attr.type="boolean"><default>false</default></key>
  <key id="d3" for="node" yfiles.type="nodegraphics"/>
  <key id="d4" for="edge" attr.name="Weight" attr.type="double"><default>2</default></key>
  <key id="d5" for="edge" attr.name="weight" attr.type="long"/>
  <graph edgedefault="undirected"><desc>Two</desc>
    <edge source="a&amp;b" target="c"/>
    <node id="a&amp;b">
      <data key="d0"> 30 </data><data key="d1"><![CDATA[007]]></data><data key="d2">True</data>
      <data key="d3"><y:node id="x"/></data>
    </node>
    <node id="c"/>
    <edge source="c" target="c"><data key="d5">0.5</data></edge>
  </graph>
</graphml>)"});
}

TEST_CASE("GraphML's edges keep their directions") {
  check_graphs("a b: a>b", {graphml_file("", "directed", a_to_b)});
  check_graphs("a b: a-b", {graphml_file("", "directed", a_to_b)}, {.directed = false});
  check_graphs("a b: a>b b>a", {graphml_file("", "undirected", a_to_b)}, {.directed = true});
  check_graphs("a b: a>b b>a",
               {graphml_file("", "directed", "<edge source='a' target='b' directed='false'/>")});
}

TEST_CASE("nested graphs are flattened, and numbers stay ids") {
  check_graphs("5 7 9: 5-7", {graphml_file("", "undirected",
                                           "<node id='9'><graph><node id='5'/><node id='7'/>"
                                           "<edge source='5' target='7'/></graph></node>")});
}

TEST_CASE("GraphML may be in UTF-16") {
  std::string wide = "\xFF\xFE";
  for (const char c : graphml_file("", "directed", a_to_b)) wide += {c, '\0'};
  CHECK(graph_or_refusal(wide) == "a b: a>b");
}

TEST_CASE("bad GraphML is refused with its line") {
  const auto graph = [](std::string_view body) {
    return graphml_file("<key id='k' for='node' attr.name='age' attr.type='int'/>", "undirected",
                        body);
  };
  std::string deep;
  for (int depth = 0; depth < 1000; ++depth) deep += "<a>";
  check_bad_graphs({
      {"<graphml><graph>\n" + a_to_b, "f:2: bad XML"},
      {graph("<node id='a'>"), "f:2: bad XML: mismatched tag"},
      {graph("<node/>"), "f:2: a vertex is missing"},
      {graph("<edge source='a'/>"), "f:2: a vertex is missing"},
      {graph("<node id='a'/>\n<node id='a'/>"), "f:3: the vertex 'a' is described twice"},
      {graph("<node id='a'><data key='k'>old</data></node>"), "f:2: the age 'old' is not a number"},
      {graph("<node id='a'><data key='x'/></node>"), "f:2: the key 'x' is not declared"},
      {graph("<edge source='a' target='b' directed='true'/>"), "f:2: a directed edge in an"},
      {graph("<hyperedge/>"), "f:2: hyperedges are not supported"},
      {graph("</graph><graph>"), "f:2: a second graph"},
      {graph(deep), "f:2: over 1000 nested elements"},
      {graphml_file("<key id='k'><default>" + std::string(8193, 'x') + "</default></key>",
                    "directed", ""),
       "f:1: nodes can have 1000 defaults at most, of 8 KiB in all"},
      {graphml_file("", "both", ""), "f:1: edgedefault is 'both'"},
      {"<?xml version='1.0'?><gexf/>", "f:1: expected GraphML, but the document is a 'gexf'"},
  });
}

TEST_CASE("igraph's vertices are called by their names, if those tell them apart") {
  const auto named = [](std::string_view second) {
    return graphml_file("<key id='k' for='node' attr.name='name'/>", "directed",
                        fmt::format("<node id='n0'><data key='k'>b</data></node>"
                                    "<node id='n1'><data key='k'>{}</data></node>"
                                    "<edge source='n0' target='n1'/>",
                                    second));
  };
  check_graphs("a(name='a') b(name='b'): b>a", {named("a")}, {.vertices = "a\n"});
  check_graphs("n0(name='b') n1(name='b'): n0>n1", {named("b")});
  check_graphs("n0(name='b') n1(name=''): n0>n1", {named("")});
}

}  // namespace throng::test
