# find_package(throng): defines throng::core, throng::io, throng::cli and throng::throng.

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
endif()
