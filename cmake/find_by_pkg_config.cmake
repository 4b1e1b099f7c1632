# The body of a find module for a library that Debian describes to pkg-config only.
macro(throng_find_by_pkg_config package module target)
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(PC_${package} QUIET IMPORTED_TARGET ${module})
  endif()

  include(FindPackageHandleStandardArgs)
  find_package_handle_standard_args(${package}
    REQUIRED_VARS PC_${package}_LINK_LIBRARIES VERSION_VAR PC_${package}_VERSION
    REASON_FAILURE_MESSAGE "it needs pkg-config and ${module}.pc")

  if(${package}_FOUND AND NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED)
    target_link_libraries(${target} INTERFACE PkgConfig::PC_${package})
  endif()
endmacro()
