# throng::core, throng::io, throng::viewer and throng::cli, and throng::throng for them all.

set(THRONG_INCLUDE_DIR "${PROJECT_BINARY_DIR}/include")

list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
macro(throng_find)
  find_package(${ARGV})
  if(NOT ${ARGV0}_FOUND)
    message(FATAL_ERROR "Throng needs ${ARGV0}. On Debian, this installs all that it needs:\n"
      "  ${PROJECT_SOURCE_DIR}/scripts/setup")
  endif()
endmacro()
include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")
# Headers only, so a user of the installed package does not need it.
throng_find(nlohmann_json)
# Likewise, since the library itself is loaded only by a run that has a NetCDF file.
throng_find(NetCDF)

throng_add_library(core support patterns actors schedulers spaces worlds engine)
throng_publish_headers(throng.hpp)
file(GLOB_RECURSE protos CONFIGURE_DEPENDS spaces/*.proto)
throng_add_protos(throng_core PRIVATE ${protos})
target_include_directories(throng_core PUBLIC "$<BUILD_INTERFACE:${THRONG_INCLUDE_DIR}>")
if(NOT PROJECT_IS_TOP_LEVEL)
  # As when they are installed, our headers raise none of the user's warnings.
  target_include_directories(throng_core SYSTEM INTERFACE
    "$<BUILD_INTERFACE:${THRONG_INCLUDE_DIR}>")
endif()
target_compile_features(throng_core PUBLIC cxx_std_20)
# Handlers are compiled in the user's files, where a fused multiply-add would make results depend
# on the processor.
target_compile_options(throng_core PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>)
# Newer compilers spell a function's `requires` into its symbol. An installed Throng is linked with
# models from other compilers, so both sides keep to the older spelling.
if(THRONG_INSTALL)
  set(version "$<CXX_COMPILER_VERSION>")
  set(new_clang "$<AND:$<COMPILE_LANG_AND_ID:CXX,Clang>,$<VERSION_GREATER_EQUAL:${version},18>>")
  set(new_gcc "$<AND:$<COMPILE_LANG_AND_ID:CXX,GNU>,$<VERSION_GREATER_EQUAL:${version},14>>")
  target_compile_options(throng_core PUBLIC
    "$<${new_clang}:-fclang-abi-compat=17>" "$<${new_gcc}:-fabi-version=18>")
endif()
target_link_libraries(throng_core PRIVATE
  CAF::core CAF::io CAF::openssl OpenSSL::Crypto
  Threads::Threads fmt::fmt RE2::RE2 xxHash::xxhash Zstd::zstd protobuf::libprotobuf)

if(THRONG_SANITIZE)
  target_compile_options(throng_core PUBLIC
    -fsanitize=${THRONG_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_compile_definitions(throng_core PUBLIC _GLIBCXX_ASSERTIONS)
  target_link_options(throng_core INTERFACE -fsanitize=${THRONG_SANITIZE})
endif()

throng_add_library(io io)
target_compile_definitions(throng_io PRIVATE THRONG_NETCDF_SONAME="${NetCDF_SONAME}")
target_link_libraries(throng_io
  PUBLIC throng::core
  PRIVATE EXPAT::EXPAT PNG::PNG ZLIB::ZLIB fmt::fmt xxHash::xxhash
          RE2::RE2 ${CMAKE_DL_LIBS} $<BUILD_INTERFACE:NetCDF::headers>
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

throng_add_library(viewer viewer)
throng_embed_page(throng_viewer)
target_link_libraries(throng_viewer
  PUBLIC throng::core
  PRIVATE Httplib::httplib OpenSSL::Crypto fmt::fmt protobuf::libprotobuf xxHash::xxhash
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

throng_add_library(cli cli)
throng_add_protos(throng_cli PRIVATE "${PROJECT_SOURCE_DIR}/cli/sweep/sweep.proto")
target_compile_definitions(throng_cli PRIVATE THRONG_VERSION="${PROJECT_VERSION}")
target_link_libraries(throng_cli
  PUBLIC throng::core
  PRIVATE throng::io throng::viewer fmt::fmt protobuf::libprotobuf tomlplusplus::tomlplusplus
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

add_library(throng_all INTERFACE)
add_library(throng::throng ALIAS throng_all)
set_target_properties(throng_all PROPERTIES EXPORT_NAME throng)
target_link_libraries(throng_all INTERFACE throng::cli throng::io throng::core)
