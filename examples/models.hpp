#pragma once

#include <span>

#include <throng/throng.hpp>

namespace examples {

void life(throng::model& m);
void life_classic(throng::model& m);
void ring(throng::model& m);
void phold(throng::model& m);
void auction(throng::model& m);
void sensors(throng::model& m);

std::span<const throng::named_model> bundled_models();

}  // namespace examples
