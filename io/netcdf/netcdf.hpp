#pragma once

// All that a model needs to read and write NetCDF files.

#include "throng/io/netcdf/array.hpp"
#include "throng/io/netcdf/day_counts.hpp"
#include "throng/io/netcdf/load.hpp"
#include "throng/io/netcdf/writer.hpp"
