# Configures a project with strict warnings and no build type, which has Throng as a subproject.
cmake_minimum_required(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/scratch.cmake")

unset(ENV{CMAKE_BUILD_TYPE})
unset(ENV{CXXFLAGS})
run("${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_LIST_DIR}/parent" -B build
  "-DCMAKE_CXX_COMPILER=${COMPILER}" "-DCHECKOUT=${SOURCE_DIR}")
if(NOT output MATCHES "No build type is set")
  message(SEND_ERROR "the user is not told that the model is built without optimization")
endif()

# Sets `options` to those with which the first matching source is compiled.
function(read_options source_pattern)
  file(STRINGS "${scratch}/build/compile_commands.json" command LIMIT_COUNT 1
    REGEX "\"command\": .*${source_pattern}")
  string(REGEX MATCHALL " -[^ ]+" options "${command}")
  list(TRANSFORM options STRIP)
  set(options "${options}" PARENT_SCOPE)
endfunction()

read_options("fireflies\\.cpp")
list(FILTER options EXCLUDE REGEX "^-(c|o|isystem|std=.*20)$")
if(NOT options STREQUAL "-Wpadded;-Werror;-ffp-contract=off")
  message(SEND_ERROR "the user's own file is compiled with ${options}")
endif()

read_options("throng_core")
if(NOT "-O3" IN_LIST options OR NOT "-w" IN_LIST options)
  message(SEND_ERROR "the engine must be optimized and raise no warnings, but gets ${options}")
endif()
file(REMOVE_RECURSE "${scratch}")
