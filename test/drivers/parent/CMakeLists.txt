# A user's project, which checks what names Throng adds to it. See ../subproject.cmake.
cmake_minimum_required(VERSION 3.22)
project(parent VERSION 1 LANGUAGES CXX)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wpadded -Werror)

get_directory_property(settings_before CACHE_VARIABLES)
add_subdirectory("${CHECKOUT}" throng)
add_executable(model "${CHECKOUT}/starter/fireflies.cpp")
target_link_libraries(model PRIVATE throng::throng)

# A search for a library leaves entries under that library's name, which is no harm.
get_directory_property(settings CACHE_VARIABLES)
list(REMOVE_ITEM settings ${settings_before})
list(FILTER settings INCLUDE REGEX "^(BUILD|CMAKE|CPACK)_")
list(FILTER settings EXCLUDE REGEX "^CMAKE_HAVE_")

get_directory_property(folders DIRECTORY "${CHECKOUT}" SUBDIRECTORIES)
get_directory_property(targets DIRECTORY "${CHECKOUT}" BUILDSYSTEM_TARGETS)
list(FILTER targets EXCLUDE REGEX "^throng_")

if(settings OR folders OR targets OR CMAKE_BUILD_TYPE OR CMAKE_CXX_FLAGS)
  message(SEND_ERROR
    "Throng leaks: ${settings} ${folders} ${targets} ${CMAKE_BUILD_TYPE} ${CMAKE_CXX_FLAGS}")
endif()
