#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// Linux grants any allocation and kills the process later, so the engine looks before it leaps.

namespace throng::detail {

/// The bytes that this process can have more: within the machine's free memory, its control group's
/// limit and its own address-space limit.
double available_memory();

/// Throws `resource_error`, naming `what`, if `bytes` are not available. A few megabytes always
/// are.
void require_memory(double bytes, std::string_view what);

/// Announces an allocation. Every few megabytes it checks that there is room for more.
void note_allocation(std::size_t bytes);

/// For memory that is read at random and has not been touched yet. Beyond a few megabytes, small
/// pages would cost more than the misses of the cache do.
void prefer_huge_pages(void* start, std::size_t bytes);

/// `reserve` for such a vector.
void reserve_in_huge_pages(auto& table, std::size_t count) {
  if (count <= table.capacity()) return;
  table.reserve(count);
  prefer_huge_pages(table.data(), count * sizeof *table.data());
}

/// The most bytes that this process has had resident.
std::uint64_t peak_memory();
/// The same as of now.
std::uint64_t resident_memory();

/// `256 MiB`, rounded up.
std::string amount_of_memory(double bytes);

}  // namespace throng::detail
