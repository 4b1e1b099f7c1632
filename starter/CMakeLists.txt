cmake_minimum_required(VERSION 3.22)
project(fireflies LANGUAGES CXX)

# Handlers are compiled here and not in Throng, so this project's build type decides their speed.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Kind of build" FORCE)
endif()

set(THRONG_GIT_URL "" CACHE STRING "Where to fetch Throng from; if empty, the installed one is used")
set(THRONG_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(THRONG_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(throng GIT_REPOSITORY "${THRONG_GIT_URL}" GIT_TAG "${THRONG_GIT_TAG}")
  FetchContent_MakeAvailable(throng)
else()
  find_package(throng 0.1 REQUIRED)
endif()

add_executable(fireflies fireflies.cpp)
target_link_libraries(fireflies PRIVATE throng::throng)

enable_testing()
add_test(NAME same_digest COMMAND "${CMAKE_COMMAND}"
  "-DPROGRAM=$<TARGET_FILE:fireflies>" -P "${PROJECT_SOURCE_DIR}/same_digest.cmake")
