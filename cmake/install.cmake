# The libraries, the runner and the package. Headers are installed by throng_publish_headers.

include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/throng")

install(TARGETS throng_core throng_io throng_viewer throng_cli throng_all EXPORT throng-targets)
install(EXPORT throng-targets NAMESPACE throng:: DESTINATION "${package_dir}")
if(TARGET throng_runner)
  install(TARGETS throng_runner)
endif()

write_basic_package_version_file("${PROJECT_BINARY_DIR}/throng-config-version.cmake"
  COMPATIBILITY SameMinorVersion)
file(GLOB find_modules CONFIGURE_DEPENDS cmake/Find*.cmake)
install(FILES
    cmake/throng-config.cmake "${PROJECT_BINARY_DIR}/throng-config-version.cmake"
    cmake/dependencies.cmake cmake/find_by_pkg_config.cmake ${find_modules}
  DESTINATION "${package_dir}")
