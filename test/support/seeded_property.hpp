#pragma once

#include <sstream>

#include <doctest/doctest.h>
#include <rapidcheck.h>

namespace throng::test {

/// Checks a RapidCheck property on the same hundred cases in every run.
void check_seeded(auto property) {
  rc::detail::TestParams params;
  params.seed = 1970;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  CHECK_MESSAGE(result.template is<rc::detail::SuccessResult>(), report.str());
}

}  // namespace throng::test
