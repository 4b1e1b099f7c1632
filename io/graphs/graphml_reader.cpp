#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "throng/io/graphs/edge_weights.hpp"
#include "throng/io/graphs/graph_formats.hpp"
#include "throng/io/graphs/graphml_keys.hpp"
#include "throng/io/graphs/xml_stream.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

class graphml_reader final : public xml_listener {
public:
  explicit graphml_reader(graph_draft& draft) : draft_(draft) {}

  bool open(const xml_tag& tag) override {
    if (scopes_.empty()) return open_root(tag);
    const element parent = scopes_.back().kind;
    if (parent == element::value) return false;
    if (tag.name == "data") return open_data(tag, parent);
    if (tag.name == "edge") return open_edge(tag);
    if (tag.name == "node") return open_node(tag);
    if (tag.name == "graph") return open_graph(tag);
    if (tag.name == "hyperedge") tag.at.fail("hyperedges are not supported");
    if (tag.name == "key") return enter(element::key, &keys_.declare(tag, draft_));
    return tag.name == "default" && parent == element::key &&
           enter(element::value, scopes_.back().key);
  }

  void close(std::string_view text, const text_position& at) override {
    const scope ended = std::move(scopes_.back());
    scopes_.pop_back();
    if (ended.kind == element::value) take_value(*ended.key, text, at);
    if (ended.kind == element::edge) add_edge(ended);
    if (ended.kind != element::root) return;
    marks_.check();
    draft_.check_missing_values({at.file_name});
    if (has_serial_ids_) draft_.rename_vertices("name");
  }

private:
  enum class element { root, key, graph, node, edge, value };

  /// An open element. Graphs nest in nodes and edges.
  struct scope {
    element kind;
    bool is_directed = true;
    const graphml_key* key = nullptr;
    std::uint32_t vertex = 0;
    std::string source = {};
    std::string target = {};
    double weight = 1;
    text_position at = {};
  };

  bool enter(element kind, const graphml_key* key = nullptr) {
    scopes_.push_back({kind, scopes_.empty() || scopes_.back().is_directed, key});
    return true;
  }

  bool open_root(const xml_tag& tag) {
    if (tag.name == "graphml") return enter(element::root);
    tag.at.fail(fmt::format("expected GraphML, but the document is a {}", quoted(tag.name)));
  }

  bool open_graph(const xml_tag& tag) {
    if (scopes_.size() == 1 && std::exchange(has_graph_, true)) {
      tag.at.fail("a second graph; save each in a file of its own");
    }
    enter(element::graph);
    if (const auto kind = tag["edgedefault"]) {
      scopes_.back().is_directed = is_word(*kind, "directed");
      if (!scopes_.back().is_directed && !is_word(*kind, "undirected")) {
        tag.at.fail(fmt::format("edgedefault is {}, not directed or undirected", quoted(*kind)));
      }
      draft_.declare_directed(scopes_.back().is_directed);
    }
    return true;
  }

  bool open_node(const xml_tag& tag) {
    enter(element::node);
    const vertex_key key = key_of_vertex(tag["id"].value_or(""), tag.at);
    const std::uint32_t vertex = scopes_.back().vertex = draft_.describe_vertex(key, tag.at);
    has_serial_ids_ = has_serial_ids_ && key.spelling == fmt::format("n{}", nodes_++);
    for (const auto& fallback : node_defaults_)
      fallback.key->set(vertex, fallback.text, fallback.at);
    return true;
  }

  bool open_edge(const xml_tag& tag) {
    enter(element::edge);
    scope& edge = scopes_.back();
    edge.source = tag["source"].value_or("");
    edge.target = tag["target"].value_or("");
    edge.weight = default_weight_;
    edge.at = tag.at;
    if (const auto flag = tag["directed"]) edge.is_directed = read_xml_boolean(*flag, tag.at);
    return true;
  }

  bool open_data(const xml_tag& tag, element parent) {
    if (parent != element::node && parent != element::edge) return false;
    const graphml_key& key = keys_.find(tag);
    const bool matters = parent == element::node ? key.attribute != nullptr : key.is_weight;
    return matters && enter(element::value, &key);
  }

  void take_value(const graphml_key& key, std::string_view text, const text_position& at) {
    scope& owner = scopes_.back();
    if (owner.kind == element::node) {
      key.set(owner.vertex, text, at);
    } else if (owner.kind == element::edge) {
      owner.weight = read_weight(text, at, marks_);
    } else {
      if (key.is_weight) default_weight_ = read_weight(text, at, marks_);
      if (key.attribute != nullptr) add_node_default(key, text, at);
    }
  }

  /// Every node gets a copy of each.
  void add_node_default(const graphml_key& key, std::string_view text, const text_position& at) {
    constexpr std::size_t max_count = 1000;
    constexpr std::size_t max_bytes = 8 << 10;
    node_defaults_.push_back({&key, std::string(text), at});
    default_bytes_ += text.size();
    if (node_defaults_.size() <= max_count && default_bytes_ <= max_bytes) return;
    at.fail(fmt::format("nodes can have {} defaults at most, of {} KiB in all", max_count,
                        max_bytes >> 10));
  }

  void add_edge(const scope& edge) {
    const vertex_key from = key_of_vertex(edge.source, edge.at);
    const vertex_key to = key_of_vertex(edge.target, edge.at);
    if (edge.is_directed) {
      draft_.add_directed_edge(from, to, edge.weight, edge.at);
    } else {
      draft_.add_undirected_edge(from, to, edge.weight);
    }
  }

  struct node_default {
    const graphml_key* key;
    std::string text;
    text_position at;
  };

  graph_draft& draft_;
  graphml_keys keys_;
  std::vector<node_default> node_defaults_;
  std::size_t default_bytes_ = 0;
  double default_weight_ = 1;
  decimal_marks marks_{' '};
  std::vector<scope> scopes_;
  bool has_graph_ = false;
  /// Whether the nodes are n0, n1, ..., as igraph writes them whatever their names.
  bool has_serial_ids_ = true;
  std::uint64_t nodes_ = 0;
};

}  // namespace

void read_graphml(byte_stream& bytes, graph_draft& draft) {
  graphml_reader reader(draft);
  stream_xml(bytes, reader);
}

}  // namespace throng::detail
