# The bundled models form a library, so that the tests run the same code as the runner.

function(throng_add_models target kind)
  add_library(${target} ${kind} ${ARGN})
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PUBLIC throng::throng)
  throng_enable_warnings(${target})
endfunction()

throng_glob_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}")
list(REMOVE_ITEM sources main.cpp)
set(short_models ${sources})
list(FILTER short_models EXCLUDE REGEX "/")
list(FILTER sources INCLUDE REGEX "/")

# Each model is compiled alone, as a user's would be, be it a file or a folder.
throng_add_models(throng_long_models OBJECT ${sources})
throng_compile_by_folder(throng_long_models ${sources})
throng_add_models(throng_examples STATIC ${short_models} $<TARGET_OBJECTS:throng_long_models>)

# The sanitizers and lint take the short ones as one unit.
if(THRONG_SANITIZE)
  throng_compile_by_folder(throng_examples ${short_models})
else()
  throng_add_models(throng_examples_for_lint OBJECT EXCLUDE_FROM_ALL ${short_models})
  throng_compile_by_folder(throng_examples_for_lint ${short_models})
endif()

add_executable(throng_runner main.cpp)
set_target_properties(throng_runner PROPERTIES
  OUTPUT_NAME throng RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(throng_runner PRIVATE throng_examples)
throng_enable_warnings(throng_runner)
