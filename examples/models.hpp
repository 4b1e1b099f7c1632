#pragma once

#include <span>

#include <throng/throng.hpp>

namespace examples {

void life(throng::model& m);
void life_classic(throng::model& m);
void life_places(throng::model& m);
void ring(throng::model& m);
void phold(throng::model& m);
void auction(throng::model& m);
void sensors(throng::model& m);
void heat(throng::model& m);
void random_walk(throng::model& m);
void von_neumann_spread(throng::model& m);
void sugarscape(throng::model& m);
void schelling(throng::model& m);
void flocking(throng::model& m);
void wolf_sheep(throng::model& m);
void raster_stats(throng::model& m);
void climate(throng::model& m);
void bfs(throng::model& m);
void sssp(throng::model& m);
void components(throng::model& m);
void pagerank(throng::model& m);
void communities(throng::model& m);
void clustering(throng::model& m);
void motif(throng::model& m);
void epidemic(throng::model& m);
void layout(throng::model& m);

std::span<const throng::named_model> bundled_models();

}  // namespace examples
