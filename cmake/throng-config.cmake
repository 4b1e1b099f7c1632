# find_package(throng): defines throng::core, throng::io, throng::cli and throng::throng.

include("${CMAKE_CURRENT_LIST_DIR}/toolchain_checks.cmake")
throng_object_to_compiler(model throng_NOT_FOUND_MESSAGE)
if(throng_NOT_FOUND_MESSAGE)
  set(throng_FOUND FALSE)
  return()
endif()

include(CMakeFindDependencyMacro)
macro(throng_find)
  find_dependency(${ARGV})
endmacro()

list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
set(throng_FOUND TRUE) # Until find_dependency says otherwise.
include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")
list(REMOVE_ITEM CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")

if(throng_FOUND)
  include("${CMAKE_CURRENT_LIST_DIR}/throng-targets.cmake")
  throng_warn_without_build_type()
endif()
