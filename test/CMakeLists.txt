find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)

cmake_path(SET shared_data NORMALIZE "${PROJECT_SOURCE_DIR}/../shared/data")
set(THRONG_SHARED_DATA "${shared_data}" CACHE PATH "Inputs with known answers, for the tests")

throng_glob_sources(suites patterns actors schedulers spaces worlds reference io engine viewer cli examples)
throng_glob_sources(host_suites hosts)
throng_glob_sources(support support)
list(FILTER support EXCLUDE REGEX "^support/programs/")
add_executable(throng_tests main.cpp ${suites} ${host_suites} ${support})
throng_compile_by_folder(throng_tests ${suites} ${host_suites} ${support})

add_executable(napper support/programs/napper.cpp)
target_link_libraries(napper PRIVATE throng::throng)
throng_enable_warnings(napper)

add_executable(saboteur support/programs/saboteur.cpp)
target_link_libraries(saboteur PRIVATE throng_examples)
target_link_options(saboteur PRIVATE LINKER:--wrap=pwrite,--wrap=fsync,--wrap=fflush)
throng_enable_warnings(saboteur)

add_dependencies(throng_tests throng_runner napper saboteur)
file(GLOB_RECURSE protos CONFIGURE_DEPENDS *.proto)
throng_add_protos(throng_tests PRIVATE ${protos})
add_dependencies(throng_tests_headers throng_core_headers throng_cli_headers)
target_compile_definitions(throng_tests PRIVATE
  THRONG_RUNNER="$<TARGET_FILE:throng_runner>"
  THRONG_NAPPER="$<TARGET_FILE:napper>"
  THRONG_SABOTEUR="$<TARGET_FILE:saboteur>"
  THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  THRONG_SHARED_DATA="${THRONG_SHARED_DATA}")
# The tests take longer to compile than to run. The engine and the models stay fully optimised.
foreach(target IN ITEMS throng_tests napper)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
target_link_libraries(throng_tests PRIVATE
  throng_examples throng::viewer Httplib::httplib protobuf::libprotobuf
  doctest::doctest rapidcheck xxHash::xxhash fmt::fmt nlohmann_json::nlohmann_json PNG::PNG
  ZLIB::ZLIB)
throng_enable_warnings(throng_tests)

if(THRONG_SANITIZE)
  set(timeout_seconds 900)
else()
  set(timeout_seconds 300)
endif()

function(throng_add_test name)
  add_test(NAME "${name}" COMMAND ${ARGN})
  set_tests_properties("${name}" PROPERTIES TIMEOUT ${timeout_seconds})
endfunction()

# An entry for each file lets `ctest -j` balance them. A last one runs the cases that no file's
# filter took, such as those in support/ or in a header.
set(filters "")
foreach(suite IN LISTS suites)
  cmake_path(REMOVE_EXTENSION suite OUTPUT_VARIABLE name)
  throng_add_test("${name}" throng_tests "--source-file=*test/${suite}")
  string(APPEND filters "*test/${suite},")
endforeach()
throng_add_test(support throng_tests "--source-file-exclude=${filters}")

# These cases run only on the hosts that the script makes, and it says why if it cannot.
foreach(suite IN LISTS host_suites)
  cmake_path(REMOVE_EXTENSION suite OUTPUT_VARIABLE name)
  throng_add_test("${name}" "${CMAKE_CURRENT_SOURCE_DIR}/hosts/with-hosts" 3
    $<TARGET_FILE:throng_tests> --no-skip "--source-file=*test/${suite}")
  set_tests_properties("${name}" PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

# Adds a test that runs drivers/DRIVER.cmake. Further arguments are its -D definitions.
function(throng_add_driven_test name driver)
  throng_add_test("${name}" "${CMAKE_COMMAND}"
    "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}" "-DBUILD_DIR=${PROJECT_BINARY_DIR}"
    "-DCOMPILER=${CMAKE_CXX_COMPILER}" ${ARGN}
    -P "${CMAKE_CURRENT_SOURCE_DIR}/drivers/${driver}.cmake")
endfunction()

throng_add_driven_test(layers layers)
add_subdirectory(fuzz)

# The rest test the viewer's page and what compiles, to which a sanitizer adds nothing.
if(THRONG_SANITIZE)
  return()
endif()

throng_add_test(browser "${CMAKE_CURRENT_SOURCE_DIR}/browser/run" $<TARGET_FILE:throng_runner>)
set_tests_properties(browser PROPERTIES SKIP_RETURN_CODE 77)

throng_add_driven_test(compilers compilers)
throng_add_driven_test(subproject subproject)
find_program(THRONG_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(THRONG_INSTALL AND THRONG_DPKG_SHLIBDEPS)
  throng_add_driven_test(package package "-DCONFIG=$<CONFIG>")
endif()

throng_glob_sources(misuses misuse)
foreach(misuse IN LISTS misuses)
  cmake_path(REMOVE_EXTENSION misuse OUTPUT_VARIABLE name)
  throng_add_driven_test("${name}" misuse "-DFILE=${CMAKE_CURRENT_SOURCE_DIR}/${misuse}")
endforeach()

file(GLOB pages CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ../docs/*.md)
foreach(page IN LISTS pages ITEMS README.md starter/README.md test/docs/faulty.md)
  string(REGEX REPLACE "^(docs/|test/docs/)?(.*)\\.md$" "docs/\\2" name "${page}")
  throng_add_test("${name}" "${CMAKE_CURRENT_SOURCE_DIR}/docs/check" "${PROJECT_SOURCE_DIR}/${page}"
    --build "${PROJECT_BINARY_DIR}" --compiler "${CMAKE_CXX_COMPILER}")
endforeach()
string(JOIN ".*" faults ":3: there is no" ":3: faulty.md has no heading" ":6: the listings"
  ":10: nothing checks" ":14: there is no flag" ":18: the exit status is 1" ":19: the command prints"
  ":21: the shell")
set_tests_properties(docs/faulty PROPERTIES PASS_REGULAR_EXPRESSION "${faults}")
