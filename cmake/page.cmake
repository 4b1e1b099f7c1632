# Puts the files of the viewer's page into `target`, as viewer/page_files.hpp declares them.
function(throng_embed_page target)
  file(GLOB files CONFIGURE_DEPENDS
    viewer/page/*.css viewer/page/*.html viewer/page/*.js viewer/page/*.svg)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    file(READ "${file}" text)
    string(APPEND entries "  {\"${name}\", R\"throng_page(${text})throng_page\"},\n")
  endforeach()

  set(source "${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include <vector>
#include "throng/viewer/page_files.hpp"
std::span<const throng::view::page_file> throng::view::page_files() {
  static const std::vector<page_file> files{
@entries@};
  return files;
}
]])
  target_sources(${target} PRIVATE "${source}")
endfunction()
