#include "examples/models.hpp"

namespace examples {

std::span<const throng::named_model> bundled_models() {
  static const throng::named_model models[] = {
      {"life", "Conway's Game of Life, with an actor for each cell", life},
      {"life-classic", "Life as in the ASiDE paper: each cell mails eight stored addresses",
       life_classic},
      {"ring", "tokens passed around a ring of actors", ring},
      {"phold", "the PHOLD benchmark of discrete-event simulation", phold},
      {"auction", "an auctioneer and bidders: patterns, replies, become and timeouts", auction},
      {"sensors", "sensors on other spaces, a group, a migrating collector and a watcher", sensors,
       throng::clock_kind::real},
  };
  return models;
}

}  // namespace examples
