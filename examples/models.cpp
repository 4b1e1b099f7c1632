#include "examples/models.hpp"

namespace examples {

std::span<const throng::named_model> bundled_models() {
  static const throng::named_model models[] = {
      {"life", "Conway's Game of Life, with an actor for each cell", life},
      {"life-classic", "Life as in the ASiDE paper: each cell mails eight stored addresses",
       life_classic},
      {"life-places", "Life on Places, with exchange_all", life_places},
      {"ring", "tokens passed around a ring of actors", ring},
      {"phold", "the PHOLD benchmark of discrete-event simulation", phold},
      {"auction", "an auctioneer and bidders: patterns, replies, become and timeouts", auction},
      {"sensors", "sensors on other spaces, a group, a migrating collector and a watcher", sensors,
       throng::clock_kind::real},
      {"heat", "diffusion in any number of dimensions", heat},
      {"random-walk", "agents that step at random on a torus", random_walk},
      {"von-neumann", "agents that spread from a corner by spawning", von_neumann_spread},
      {"sugarscape", "foragers on two hills of sugar, and their wealth", sugarscape},
      {"schelling", "segregation from mild preferences", schelling},
      {"flocking", "birds in continuous space", flocking},
      {"wolf-sheep", "predators, prey and grass", wolf_sheep},
      {"raster-stats", "loads a raster into Places and sums it up", raster_stats},
      {"climate", "when warming emerges from the usual range, from daily NetCDF files", climate},
      {"bfs", "the hops from one vertex of a graph to all others", bfs},
      {"sssp", "the same by the weights of edges", sssp},
      {"components", "the weakly connected components of a graph", components},
      {"pagerank", "the rank of each vertex of a graph", pagerank},
      {"communities", "communities in a graph, by label propagation", communities},
      {"clustering", "triangles, and the local clustering coefficient", clustering},
      {"motif", "counts the small connected subgraphs of a graph, by class", motif},
      {"epidemic", "an infection that runs along edges", epidemic},
      {"layout", "a multilevel, force-directed drawing of a graph", layout},
  };
  return models;
}

}  // namespace examples
