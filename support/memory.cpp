#include "throng/support/memory.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <limits>
#include <memory>
#include <optional>
#include <string>

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

constexpr double kib = 1024;
constexpr double mib = kib * kib;
constexpr double gib = kib * mib;
constexpr std::size_t bytes_between_checks = std::size_t{32} << 20;

/// The number after the word `key` in a file of the kernel's, or its first number.
std::optional<double> read_number(const std::filesystem::path& file, std::string_view key = {}) {
  std::ifstream in{file};
  for (std::string word; word != key && in >> word;) {
  }
  double number = 0;
  return in >> number ? std::optional{number} : std::nullopt;
}

struct control_group_files {
  const char* controller;
  const char* root;
  const char* limit;
  const char* usage;
  const char* reclaimable;
};

constexpr control_group_files control_group_versions[] = {
    {"::/", "/sys/fs/cgroup", "memory.max", "memory.current", "inactive_file"},
    {":memory:/", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
     "total_inactive_file"}};

/// Containers and batch systems set their limit on this process's group or on one above it.
double room_in_group(const control_group_files& files, std::filesystem::path group) {
  double room = std::numeric_limits<double>::infinity();
  for (;; group = group.parent_path()) {
    const auto folder = files.root / group;
    if (const auto limit = read_number(folder / files.limit)) {
      room = std::min(room, *limit - read_number(folder / files.usage).value_or(0) +
                                read_number(folder / "memory.stat", files.reclaimable).value_or(0));
    }
    if (!group.has_relative_path()) return room;
  }
}

}  // namespace

double available_memory() {
  constexpr double unknown = std::numeric_limits<double>::infinity();
  double room = read_number("/proc/meminfo", "MemAvailable:").value_or(unknown) * kib;
  std::ifstream groups{"/proc/self/cgroup"};
  for (std::string line; std::getline(groups, line);) {
    for (const auto& files : control_group_versions) {
      const std::string_view controller = files.controller;
      if (const auto at = line.find(controller); at != std::string::npos) {
        room = std::min(room, room_in_group(files, line.substr(at + controller.size())));
      }
    }
  }
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    const double mapped = read_number("/proc/self/status", "VmSize:").value_or(0) * kib;
    room = std::min(room, static_cast<double>(limit.rlim_cur) - mapped);
  }
  return std::max(room, 0.0);
}

std::string amount_of_memory(double bytes) {
  return bytes < gib ? fmt::format("{:.0f} MiB", std::ceil(bytes / mib))
                     : fmt::format("{:.1f} GiB", std::ceil(10 * bytes / gib) / 10);
}

void require_memory(double bytes, std::string_view what) {
  if (bytes < bytes_between_checks) return;
  if (const double room = available_memory(); bytes > room) {
    throw resource_error(fmt::format("not enough memory: {} would take {}, and {} is available",
                                     what, amount_of_memory(bytes), amount_of_memory(room)));
  }
}

void note_allocation(std::size_t bytes) {
  thread_local std::size_t unchecked = 0;
  unchecked += bytes;
  if (unchecked < bytes_between_checks) return;
  unchecked = 0;
  // The margin covers other threads, and what the fields of actors allocate for themselves.
  require_memory(static_cast<double>(bytes + 4 * bytes_between_checks),
                 "the model's next actors and mail");
}

void prefer_huge_pages(void* start, std::size_t bytes) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  if (std::align(huge_page, huge_page, start, bytes) == nullptr) return;
  ::madvise(start, bytes - bytes % huge_page, MADV_HUGEPAGE);
}

std::uint64_t resident_memory() {
  return static_cast<std::uint64_t>(read_number("/proc/self/status", "VmRSS:").value_or(0) * kib);
}

// Not getrusage: its peak outlives exec, so a large parent would be counted as this process.
std::uint64_t peak_memory() {
  return static_cast<std::uint64_t>(read_number("/proc/self/status", "VmHWM:").value_or(0) * kib);
}

}  // namespace throng::detail
