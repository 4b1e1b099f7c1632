#pragma once

// Everything that a model needs.

#include "throng/actors/behavior.hpp"
#include "throng/actors/cases.hpp"
#include "throng/actors/context.hpp"
#include "throng/cli/recorder.hpp"
#include "throng/cli/run.hpp"
#include "throng/engine/model.hpp"
#include "throng/engine/model_graphs.hpp"
#include "throng/engine/model_worlds.hpp"
#include "throng/engine/simulation.hpp"
#include "throng/io/graphs/generators.hpp"
#include "throng/io/graphs/graph_file.hpp"
#include "throng/io/graphs/graph_named.hpp"
#include "throng/io/raster.hpp"
#include "throng/patterns/comparisons.hpp"
#include "throng/patterns/regex.hpp"
#include "throng/spaces/services/requests.hpp"
#include "throng/support/errors.hpp"
