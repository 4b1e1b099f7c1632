# The libraries, the runner, the starter project and the CMake package. Headers are installed by
# throng_publish_headers.

include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/throng")

install(TARGETS throng_core throng_io throng_viewer throng_cli throng_all EXPORT throng-targets
  INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT throng-targets NAMESPACE throng:: DESTINATION "${package_dir}")
if(TARGET throng_runner)
  install(TARGETS throng_runner)
endif()
install(DIRECTORY starter DESTINATION "${CMAKE_INSTALL_DATADIR}/throng" PATTERN "build*" EXCLUDE)

write_basic_package_version_file("${PROJECT_BINARY_DIR}/throng-config-version.cmake"
  COMPATIBILITY SameMinorVersion)
file(GLOB find_modules CONFIGURE_DEPENDS cmake/Find*.cmake)
install(FILES
    cmake/throng-config.cmake "${PROJECT_BINARY_DIR}/throng-config-version.cmake"
    cmake/dependencies.cmake cmake/toolchain_checks.cmake
    cmake/find_by_pkg_config.cmake ${find_modules}
  DESTINATION "${package_dir}")
