# FILE must fail to compile, with the text that its first line gives as `// error: TEXT`.
cmake_minimum_required(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/check_syntax.cmake")

file(READ "${FILE}" source)
if(NOT source MATCHES "^// error: ([^\n]+)")
  message(FATAL_ERROR "${FILE} must begin with `// error: TEXT`")
endif()
set(expected "${CMAKE_MATCH_1}")

check_syntax("${FILE}")
string(FIND "${diagnostics}" "${expected}" position)
if(compiled)
  message(FATAL_ERROR "${FILE} compiled, but should fail with: ${expected}")
elseif(position EQUAL -1)
  message("${diagnostics}")
  message(FATAL_ERROR "${FILE} failed without saying: ${expected}")
endif()
