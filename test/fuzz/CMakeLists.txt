# One program holds all targets, and THRONG_FUZZ_TARGET picks one. Under scripts/fuzz, libFuzzer
# drives it. Any other build replays the seeds as tests.

throng_glob_sources(targets targets)
set(sources ${targets} target.cpp ../spaces/checkpoints/fair.cpp ../support/scratch_folder.cpp)
add_executable(throng_fuzzer ${sources})
set_target_properties(throng_fuzzer PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(throng_fuzzer PRIVATE
  $<$<CONFIG:Release>:-O0> $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
throng_enable_warnings(throng_fuzzer)
target_include_directories(throng_fuzzer PRIVATE "${PROJECT_SOURCE_DIR}")
target_include_directories(throng_fuzzer SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/protos")
add_dependencies(throng_fuzzer throng_core_headers throng_cli_headers)
target_link_libraries(throng_fuzzer PRIVATE
  throng::throng throng::viewer fmt::fmt nlohmann_json::nlohmann_json protobuf::libprotobuf RE2::RE2)

if(THRONG_SANITIZE MATCHES fuzzer)
  target_sources(throng_fuzzer PRIVATE libfuzzer.cpp)
  target_link_options(throng_fuzzer PRIVATE -fsanitize=fuzzer)
  return()
endif()

target_sources(throng_fuzzer PRIVATE replay.cpp)
foreach(target IN LISTS targets)
  cmake_path(GET target STEM name)
  throng_add_test("fuzz/${name}" "${CMAKE_COMMAND}" -E env "THRONG_FUZZ_TARGET=${name}"
    $<TARGET_FILE:throng_fuzzer> "${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name}")
endforeach()
