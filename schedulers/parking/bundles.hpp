#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "throng/actors/parcel.hpp"

// A report may have a parcel for every block. On disk the small ones lie in a few bundles, or the
// notes of where they are would come to blocks squared.
namespace throng::detail {

/// The memory that `stow_in_bundles` would free.
std::size_t loose_bytes_of(std::span<const parcel> parcels);
/// Leaves nothing loose, and keeps the order.
void stow_in_bundles(std::vector<parcel>& parcels, const stower& disk);

/// Replaces each bundle by its parcels, and returns whether there was any.
bool open_bundles(std::vector<parcel>& parcels);

}  // namespace throng::detail
