#pragma once

#include <memory>
#include <utility>
#include <vector>

namespace throng::detail {

/// The constants that a model shares with all its actors, one for each type.
class shared_values {
public:
  /// Throws if there is a value under `key` already.
  void add(const void* key, std::shared_ptr<const void> value);
  const void* find(const void* key) const noexcept;

private:
  std::vector<std::pair<const void*, std::shared_ptr<const void>>> values_;
};

}  // namespace throng::detail
