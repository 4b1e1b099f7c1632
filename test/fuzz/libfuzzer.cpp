#include <cstddef>

#include "test/fuzz/target.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static const throng::test::fuzz_target target = throng::test::chosen_fuzz_target();
  try {
    target({bytes, size});
  } catch (const throng::input_error&) {
    return 0;
  }
  return 0;
}
