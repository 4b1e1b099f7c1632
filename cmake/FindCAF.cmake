# Finds the C++ Actor Framework, whose 0.17 releases ship no CMake package. Defines CAF::core,
# CAF::io and CAF::openssl.

find_path(CAF_INCLUDE_DIR caf/all.hpp)
find_library(CAF_CORE_LIBRARY caf_core)
find_library(CAF_IO_LIBRARY caf_io)
find_library(CAF_OPENSSL_LIBRARY caf_openssl)
mark_as_advanced(CAF_INCLUDE_DIR CAF_CORE_LIBRARY CAF_IO_LIBRARY CAF_OPENSSL_LIBRARY)

if(CAF_INCLUDE_DIR)
  # 0.17.6 is written as 1706.
  file(STRINGS "${CAF_INCLUDE_DIR}/caf/config.hpp" _caf_define REGEX "^#define CAF_VERSION [0-9]+")
  if(_caf_define MATCHES "([0-9]+)")
    math(EXPR _caf_major "${CMAKE_MATCH_1} / 10000")
    math(EXPR _caf_minor "${CMAKE_MATCH_1} / 100 % 100")
    math(EXPR _caf_patch "${CMAKE_MATCH_1} % 100")
    set(CAF_VERSION "${_caf_major}.${_caf_minor}.${_caf_patch}")
  endif()
endif()

find_package(Threads QUIET)
find_package(OpenSSL QUIET)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(CAF
  REQUIRED_VARS CAF_CORE_LIBRARY CAF_IO_LIBRARY CAF_OPENSSL_LIBRARY
                CAF_INCLUDE_DIR CAF_VERSION Threads_FOUND OpenSSL_FOUND
  VERSION_VAR CAF_VERSION HANDLE_VERSION_RANGE)

function(_caf_import name library)
  add_library(CAF::${name} UNKNOWN IMPORTED)
  set_target_properties(CAF::${name} PROPERTIES
    IMPORTED_LOCATION "${library}"
    INTERFACE_INCLUDE_DIRECTORIES "${CAF_INCLUDE_DIR}"
    INTERFACE_LINK_LIBRARIES "${ARGN}")
endfunction()

if(CAF_FOUND AND NOT TARGET CAF::core)
  _caf_import(core "${CAF_CORE_LIBRARY}" Threads::Threads)
  _caf_import(io "${CAF_IO_LIBRARY}" CAF::core)
  _caf_import(openssl "${CAF_OPENSSL_LIBRARY}" CAF::io OpenSSL::SSL)
endif()
