# Installs Throng, then builds and runs test/package against it, all outside the checkout.
cmake_minimum_required(VERSION 3.22)

execute_process(COMMAND mktemp -d OUTPUT_VARIABLE scratch OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)

# Runs a command that must succeed, and sets `output` to what it printed.
function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${scratch}" COMMAND_ECHO STDOUT
    RESULT_VARIABLE status OUTPUT_VARIABLE output ECHO_OUTPUT_VARIABLE)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "that failed (${status}); its files are kept in ${scratch}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

run("${CMAKE_COMMAND}" --install "${BUILD_DIR}" --config "${CONFIG}" --prefix "${scratch}/staged")
# A package that still works after a move holds no path to where it was put.
file(RENAME "${scratch}/staged" "${scratch}/prefix")
run("${scratch}/prefix/${BIN_DIR}/throng" list)

file(COPY "${SOURCE_DIR}/test/package" DESTINATION "${scratch}")
run("${CMAKE_COMMAND}" -S package -B build -G "${GENERATOR}"
  "-DCMAKE_CXX_COMPILER=${COMPILER}" "-DCMAKE_PREFIX_PATH=${scratch}/prefix")
run("${CMAKE_COMMAND}" --build build)
run("${scratch}/build/model" --steps 3 --json)
file(REMOVE_RECURSE "${scratch}")

string(JSON steps GET "${output}" steps)
if(NOT steps EQUAL 3)
  message(FATAL_ERROR "the model ran ${steps} steps, not 3")
endif()
