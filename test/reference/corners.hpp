#pragma once

#include <map>
#include <string>

#include "test/reference/diary.hpp"
#include "throng/schedulers/totals.hpp"

namespace throng::test::reference {

/// For each corner of the rules, whether a run has come to it.
std::map<std::string, bool> corners_reached(const program& code, const diary& book,
                                            const totals& sums);

}  // namespace throng::test::reference
