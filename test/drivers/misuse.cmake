# FILE must fail to compile, with the text that its first line gives as `// error: TEXT`.
cmake_minimum_required(VERSION 3.22)

file(READ "${FILE}" source)
if(NOT source MATCHES "^// error: ([^\n]+)")
  message(FATAL_ERROR "${FILE} must begin with `// error: TEXT`")
endif()
set(expected "${CMAKE_MATCH_1}")

set(ENV{LC_ALL} C) # Plain quotes, in English.
execute_process(COMMAND "${COMPILER}" -std=c++20 -fsyntax-only "-I${BUILD_DIR}/include" "${FILE}"
  RESULT_VARIABLE status OUTPUT_VARIABLE diagnostics ERROR_VARIABLE diagnostics)
string(FIND "${diagnostics}" "${expected}" position)
if(status EQUAL 0)
  message(FATAL_ERROR "${FILE} compiled, but should fail with: ${expected}")
elseif(position EQUAL -1)
  message("${diagnostics}")
  message(FATAL_ERROR "${FILE} failed without saying: ${expected}")
endif()
