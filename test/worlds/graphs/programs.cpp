// Random vertex programs that mail, sleep and change the graph, against a plain interpreter.

#include <algorithm>
#include <map>
#include <set>

#include "test/worlds/graphs/layouts.hpp"

namespace throng::test {
namespace {

constexpr std::uint32_t first_count = 150;

/// What a vertex does in a step, through either engine's `self`. Edges are added in some steps and
/// removed in others, so that the order of vertices does not matter.
void play(std::uint64_t seed, std::uint64_t step, vertex_id id, auto&& self) {
  auto draw = random_for(seed, step, id);
  const double talk = std::array{1.0, 0.6, 0.03}[random_for(seed, step).below(3U)];
  const vertex_id other = draw.below(first_count);
  const bool changes = step % 4 >= 2 && draw.chance(step % 8 < 4 ? 0.2 : 0.02);
  if (talk < 1 && draw.chance(0.1)) self.send(other);
  if (draw.chance(talk)) self.send_to_neighbors();
  if (draw.chance(0.1)) self.send(other);
  if (draw.chance(0.05)) self.send_to_neighbors();
  if (draw.chance(0.05)) self.send_to_in_neighbors();
  if (changes && step % 4 == 2) self.add_edge(other, static_cast<double>(id + other + step));
  if (changes && step % 4 == 3) {
    for (vertex_id each = other % 3; each < first_count; each += 3) self.remove_edge(each);
  }
  if (changes && draw.chance(0.1)) self.add_vertex(1000 * id + 1000 + step);
  if (changes && draw.chance(0.1)) self.kill();
  if (step > 3 && draw.chance(0.8)) self.vote_to_halt();
}

std::uint64_t stamp(vertex_id sender, std::uint64_t nth) { return sender << 8 | nth; }

std::uint64_t next_state(std::uint64_t state, std::uint64_t mail, double weights,
                         std::size_t out_degree, std::size_t in_degree) {
  return random_for(state, mail, static_cast<std::uint64_t>(weights), out_degree, in_degree).bits();
}

struct outcome {
  std::map<vertex_id, std::uint64_t> states;
  std::int64_t edges = 0;
  std::uint64_t messages = 0;
  std::uint64_t dead_letters = 0;

  bool operator==(const outcome&) const = default;
};

class interpreter {
public:
  interpreter(const std::vector<listed_edge>& edges, bool is_directed) : directed_(is_directed) {
    for (vertex_id id = 0; id != first_count; ++id) {
      done_.states[id] = 0;
      awake_.insert(id);
    }
    for (const auto [from, to, weight] : edges) {
      const auto known = edges_.find({from, to});
      set_edge(from, to, known == edges_.end() ? weight : std::min(weight, known->second));
    }
  }

  outcome run(std::uint64_t seed, std::uint64_t steps) {
    for (std::uint64_t step = 1; step <= steps; ++step) {
      std::map<vertex_id, std::uint64_t> inbox;
      for (const auto& [to, content] : std::exchange(mail_, {})) {
        const bool lives = done_.states.contains(to);
        ++(lives ? done_.messages : done_.dead_letters);
        if (lives) awake_.insert(to);
        inbox[to] += content;
      }
      before_ = edges_;
      for (const vertex_id id : std::set{awake_}) take_turn(seed, step, id, inbox[id]);
      std::erase_if(edges_, [this](const auto& edge) {
        return !done_.states.contains(edge.first.first) ||
               !done_.states.contains(edge.first.second);
      });
    }
    done_.edges = std::ssize(edges_) / (directed_ ? 1 : 2);
    return done_;
  }

  void send(vertex_id to) { send_all({to}); }
  void send_to_neighbors() { send_all(out_); }
  void send_to_in_neighbors() { send_all(in_); }
  void add_edge(vertex_id to, double weight) { set_edge(id_, to, weight); }
  void remove_edge(vertex_id to) {
    edges_.erase({id_, to});
    if (!directed_) edges_.erase({to, id_});
  }
  void add_vertex(vertex_id id) {
    done_.states[id] = id;
    awake_.insert(id);
  }
  void kill() {
    done_.states.erase(id_);
    vote_to_halt();
  }
  void vote_to_halt() { awake_.erase(id_); }

private:
  void set_edge(vertex_id from, vertex_id to, double weight) {
    if (from == to) return;
    edges_[{from, to}] = weight;
    if (!directed_) edges_[{to, from}] = weight;
  }

  void send_all(const std::vector<vertex_id>& all) {
    for (const vertex_id to : all) mail_.emplace_back(to, stamp(id_, sent_));
    ++sent_;
  }

  void take_turn(std::uint64_t seed, std::uint64_t step, vertex_id id, std::uint64_t mail) {
    id_ = id;
    sent_ = 0;
    out_.clear();
    in_.clear();
    double weights = 0;
    for (const auto& [ends, weight] : before_) {
      if (ends.second == id) in_.push_back(ends.first);
      if (ends.first != id) continue;
      out_.push_back(ends.second);
      weights += weight;
    }
    done_.states[id] = next_state(done_.states[id], mail, weights, out_.size(), in_.size());
    play(seed, step, id, *this);
  }

  bool directed_;
  outcome done_;
  std::map<std::pair<vertex_id, vertex_id>, double> edges_;
  std::map<std::pair<vertex_id, vertex_id>, double> before_;
  std::set<vertex_id> awake_;
  std::vector<std::pair<vertex_id, std::uint64_t>> mail_;
  vertex_id id_ = 0;
  std::uint64_t sent_ = 0;
  std::vector<vertex_id> out_;
  std::vector<vertex_id> in_;
};

/// Mail that is not flat.
struct boxed {
  std::vector<std::uint64_t> stamps = {};
  THRONG_STATE(boxed, stamps)
};

std::uint64_t stamp_in(std::uint64_t mail) { return mail; }
std::uint64_t stamp_in(const boxed& mail) { return mail.stamps.at(0); }

using directory = std::map<vertex_id, vertex_ref>;

template <class Mail>
struct player : vertex<Mail, double> {
  std::uint64_t state = 0;
  /// Types of one name need different fields, for a checkpoint to tell them apart.
  std::array<std::uint8_t, sizeof(Mail)> mark = {};
  THRONG_STATE(player, state, mark)

  struct hands {
    vertex_context<player>& self;
    std::uint64_t sent = 0;

    vertex_ref find(vertex_id id) const { return self.template shared<directory>().at(id); }
    auto next() {
      const std::uint64_t content = stamp(self.id(), sent++);
      if constexpr (std::is_same_v<Mail, boxed>) {
        return boxed{{content}};
      } else {
        return content;
      }
    }
    void send(vertex_id to) { self.send(find(to), next()); }
    void send_to_neighbors() { self.send_to_neighbors(next()); }
    void send_to_in_neighbors() { self.send_to_in_neighbors(next()); }
    void add_edge(vertex_id to, double weight) { self.add_edge(find(to), weight); }
    void remove_edge(vertex_id to) { self.remove_edge(find(to)); }
    void add_vertex(vertex_id id) { self.add_vertex(id, id); }
    void kill() { self.kill(); }
    void vote_to_halt() { self.vote_to_halt(); }
  };

  void compute(vertex_context<player>& self, inbox<Mail> mail, std::uint64_t seed) {
    double weights = 0;
    for (const auto [to, weight] : self.edges()) weights += weight;
    state =
        next_state(state, sum_in_order(mail), weights, self.degree(), self.in_neighbors().size());
    play(seed, self.now(), self.id(), hands{self});
  }

  static std::uint64_t sum_in_order(inbox<Mail> mail) {
    if constexpr (combiner<Mail>) {
      return mail;
    } else {
      std::uint64_t sum = 0;
      std::map<vertex_id, std::uint64_t> latest;
      for (const Mail& each : mail) {
        const std::uint64_t seen = stamp_in(each);
        if (std::exchange(latest[seen >> 8], seen + 1) > seen) throw std::logic_error("overtaken");
        sum += seen;
      }
      return sum;
    }
  }
};

template <class Mail>
void check_program(std::uint64_t seed) {
  constexpr std::uint64_t steps = 14;
  const bool is_directed = seed % 2 == 0;
  auto draw = random_for(seed);
  std::vector<listed_edge> edges(100 + draw.below(600U));
  for (listed_edge& each : edges) {
    each = {draw.below(first_count), draw.below(first_count), 1.0 + draw.below(9)};
  }
  const outcome expected = interpreter{edges, is_directed}.run(seed, steps);

  const auto build = [&](model& m) {
    using one = player<Mail>;
    const auto g = m.graph<one>(listed_graph(first_count, edges, is_directed), {.per_block = 20});
    directory refs;
    g.for_each([&](const one&, const vertex_label& at) { refs[at.id] = at.ref; });
    m.share(refs);
    m.each_step([=] { g.template superstep<&one::compute>(seed); });
    m.result("edges", [=] { return g.edge_count(); });
    m.result("agrees", [=, &expected] {
      std::map<vertex_id, std::uint64_t> states;
      g.for_each([&](const one& each, const vertex_label& at) { states[at.id] = each.state; });
      return states == expected.states;
    });
  };
  const standing found = on_all_layouts(build, steps, 45);
  CHECK(found.results == std::vector<named_result>{{"edges", expected.edges}, {"agrees", 1}});
  CHECK(found.counts == totals{expected.states.size(), expected.messages, expected.dead_letters});
}

}  // namespace

TEST_CASE("random vertex programs do as a plain interpreter does, on every layout") {
  for (std::uint64_t seed = 0; seed != 4; ++seed) {
    CAPTURE(seed);
    check_program<sum_of<std::uint64_t>>(seed);
    check_program<std::uint64_t>(seed + 10);
    check_program<boxed>(seed + 20);
  }
}

}  // namespace throng::test
