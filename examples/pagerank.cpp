// PageRank. What vertices without edges have is shared among all.

#include "examples/graph_input.hpp"
#include "examples/models.hpp"

using namespace throng;

namespace {

using total = sum_of<double>;

struct page : vertex<total> {
  double rank = 0;
  /// The share of its rank that goes along each edge; 0 if it has none.
  double part = 0;
  THRONG_STATE(page, rank, part)

  void initialize(vertex_context<page>& self) {
    if (self.degree() != 0) part = 1.0 / self.degree();
  }

  void compute(vertex_context<page>& self, double inflow, aggregator<total> stranded, double base,
               double damping) {
    share(self, stranded, base + damping * inflow);
  }

  void share(vertex_context<page>& self, aggregator<total> stranded, double new_rank) {
    rank = new_rank;
    if (part == 0) stranded.add(rank);
    self.send_to_neighbors(rank * part);
  }
};

struct standing {
  double rank = 0;
  vertex_id id = 0;
  std::string name = {};
  THRONG_STATE(standing, rank, id, name)
};

result_value highest(const graph<page>& pages) {
  const standing top = pages.reduce(
      [](const page& one, const vertex_label& at) {
        return standing{one.rank, at.id, std::string{at.name}};
      },
      standing{},
      [](const standing& one, const standing& other) {
        return std::pair{one.rank, other.id} < std::pair{other.rank, one.id} ? other : one;
      });
  return top.name.empty() ? result_value{top.id} : result_value{top.name};
}

}  // namespace

void examples::pagerank(model& m) {
  m.default_steps(20);
  const double damping = m.parameter("damping", 0.85, "the chance of following an edge", {0, 1});
  const auto pages = load_graph<page>(m);
  const auto count = static_cast<double>(pages.count());

  const auto stranded =
      m.remember("stranded", pages.call_all<&page::share>(aggregate<total>, 1 / count));
  m.each_step([=] {
    const double base = (1 - damping + damping * *stranded) / count;
    *stranded = pages.superstep<&page::compute>(aggregate<total>, base, damping);
  });

  m.result("top", [=] { return highest(pages); });
  m.output("vertices.csv", pages, column{"value", &page::rank});
}
