#pragma once

#include <map>
#include <string>

#include "test/reference/model.hpp"

namespace throng::test::reference {

/// A whole run in up to three legs. Each has a random layout and random caps, and goes on from the
/// checkpoint of the one before.
struct journey {
  journey(const program& code, const std::string& scheduler);

  diary book;
  standing end;
  /// The legs, in words.
  std::string route;
  /// Whether paging, resuming and the like have really happened.
  std::map<std::string, bool> sights;
};

}  // namespace throng::test::reference
