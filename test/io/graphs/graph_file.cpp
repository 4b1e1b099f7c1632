#include "throng/io/graphs/graph_file.hpp"

#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <thread>

#include <sys/stat.h>
#include <zlib.h>

#include "test/io/graphs/listing.hpp"
#include "throng/io/text/line_stream.hpp"

namespace throng::test {
namespace {

const std::string graph_data = THRONG_SHARED_DATA "/graphs/";
const std::string motif_data = THRONG_SHARED_DATA "/motifs/";

using answer_row = std::map<std::string, std::string>;

std::vector<answer_row> read_answers(const std::string& path) {
  std::ifstream table(path);
  std::string header;
  std::getline(table, header);
  std::vector<answer_row> rows;
  for (std::string line; std::getline(table, line);) {
    std::istringstream names(header);
    std::istringstream cells(line);
    rows.emplace_back();
    for (std::string name; names >> name;) cells >> rows.back()[name];
  }
  REQUIRE(!rows.empty());
  return rows;
}

std::string gzipped(std::string_view text) {
  const scratch_folder folder;
  gzFile file = gzopen(folder.path("f").c_str(), "wb1");
  gzfwrite(text.data(), 1, text.size(), file);
  gzclose(file);
  return folder.read("f");
}

/// A path from `step` to `edges + 1` times `step`, listed from its far end.
std::string long_path(std::uint64_t edges, std::uint64_t step, std::string_view line_end) {
  std::string text;
  for (std::uint64_t n = edges; n > 0; --n) {
    text += fmt::format("{} {}{}", n * step, (n + 1) * step, line_end);
  }
  return text;
}

}  // namespace

TEST_CASE("real graphs agree with igraph" * doctest::skip(!std::filesystem::exists(graph_data))) {
  for (answer_row& row : read_answers(graph_data + "expected.tsv")) {
    CAPTURE(row["file"]);
    const bool is_directed = row["directed"] == "yes";
    const listing graph(graph_file(graph_data + row["file"]));
    const bool is_silent = row["format"] == "edgelist" || row["format"] == "csv";
    CHECK(graph.outline.is_directed == (is_silent || is_directed));
    CHECK(graph.outline.ids.size() == std::stoul(row["vertices"]));
    CHECK(graph.simple_edges(is_directed).size() == std::stoul(row["edges"]));
    CHECK(graph.edges.size() == std::stoul(row["records"]));
    CHECK(std::ranges::count_if(graph.edges, [](const listed_edge& e) { return e.from == e.to; }) ==
          std::stol(row["self_loops"]));
  }
}

TEST_CASE("Graphalytics' graphs have their sizes" *
          doctest::skip(!std::filesystem::exists(graph_data))) {
  for (answer_row& row : read_answers(graph_data + "graphalytics/expected.tsv")) {
    const std::string stem = graph_data + "graphalytics/" + row["graph"];
    CAPTURE(stem);
    const listing graph(graph_file(stem + ".e", {stem + ".v", row["directed"] == "yes"}));
    CHECK(graph.outline.ids.size() == std::stoul(row["vertices"]));
    CHECK(graph.simple_edges(graph.outline.is_directed).size() == std::stoul(row["edges"]));
  }
}

TEST_CASE("the networks for motif search have their edges" *
          doctest::skip(!std::filesystem::exists(motif_data))) {
  for (answer_row& row : read_answers(motif_data + "totals.tsv")) {
    CAPTURE(row["file"]);
    const listing graph(graph_file(motif_data + row["file"]));
    CHECK(graph.simple_edges(row["mode"] == "directed").size() == std::stoul(row["edges"]));
  }
}

TEST_CASE("a long file keeps its ids apart and its lines counted") {
  constexpr std::uint64_t edges = 40'000;
  const scratch_folder folder;
  // Ids that are dense, dense only after a while, and sparse.
  for (const auto& [step, line_end] :
       {std::pair(1ULL, "\r"), {28, "\r\n"}, {28, "\r\r\n"}, {1ULL << 40, "\n"}}) {
    const std::string text = long_path(edges, step, line_end);
    const listing graph(graph_file(folder.write("f", text + text)));
    CHECK(graph.outline.ids.size() == edges + 1);
    std::uint64_t sound = 0;
    for (const auto [from, to, weight] : graph.edges) {
      const vertex_id expected = (edges - sound % edges) * step;
      if (graph.outline.ids[from] == expected && graph.outline.ids[to] == expected + step) ++sound;
    }
    CHECK(sound == 2 * edges);
    CHECK(graph_or_refusal(text + "7").starts_with("f:40001: expected two vertices"));
    CHECK(graph_or_refusal(text + '\0').starts_with("f:40001: the file is binary"));
  }
}

TEST_CASE("any format may be gzipped, in one member or several") {
  check_graphs("1 2: 1>2",
               {gzipped("1 2\n"), gzipped("1 ") + gzipped("") + gzipped("2"),
                gzipped("<graphml><graph><edge source='1' target='2'/></graph></graphml>")});
  check_graphs("1 2 3: 1-2 1-3 2-1 2-3 3-1 3-2", {gzipped("3 3\n2 3\n1 3\n1 2\n")}, {"f.graph.gz"});
  check_graphs("1 2 3: 1>2", {"1 2"}, {.vertices = gzipped("3\n")});
}

TEST_CASE("gzip data that is cut anywhere or damaged is refused") {
  const std::string whole = gzipped("1 2\n2 3\n");
  for (std::size_t size = 1; size < whole.size(); ++size) {
    CHECK(graph_or_refusal(whole.substr(0, size)) == "f: the gzip data is cut short");
  }
  std::string flipped = whole;
  flipped[whole.size() - 5] ^= 1;
  check_graphs("f: the gzip data is damaged", {flipped, whole + "3 4\n"});
}

TEST_CASE("a graph may come through a pipe") {
  const scratch_folder folder;
  REQUIRE(mkfifo(folder.path("f").c_str(), 0600) == 0);
  const std::string packed = gzipped(long_path(30'000, 1, "\n"));
  const std::jthread writer([&] { std::ofstream(folder.path("f")) << packed; });
  CHECK(listing(graph_file(folder.path("f"))).edges.size() == 30'000);
}

TEST_CASE("an endless line or tag is refused") {
  const std::string mebibyte = gzipped(std::string(1 << 20, 'x'));
  std::string endless;
  while (endless.size() <= (detail::line_stream::max_line_bytes >> 20) * mebibyte.size()) {
    endless += mebibyte;
  }
  check_bad_graphs({{gzipped("1 2\n") + endless, "f:2: the line is longer than 128 MiB"}});
  check_bad_graphs(
      {{gzipped("<graphml>") + endless, "f:1: a tag or a text is longer than 16 MiB"}});
}

TEST_CASE("what is no graph file is refused") {
  check_bad_graphs({{"", "f: the file holds no vertices"},
                    {"# nothing\nsource,target\n", "f: the file holds no vertices"},
                    {std::string("\177ELF\0", 5), "f: the file is binary"},
                    {"\xFF\xFE"
                     "1",
                     "f: the file is UTF-16"},
                    {"c roads\np sp 2 1\na 1 2 5\n", "f:2: this looks like DIMACS"},
                    {"*Vertices 2\n", "f:1: this looks like Pajek"}});
  const scratch_folder folder;
  CHECK_THROWS_WITH_AS(listing(graph_file(folder.path("absent"))),
                       doctest::Contains("absent: cannot read: No such file"), input_error);
  CHECK_THROWS_WITH_AS(listing(graph_file(folder.path())), doctest::Contains("Is a directory"),
                       input_error);
}

}  // namespace throng::test
