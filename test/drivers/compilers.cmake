# A compiler is refused, by name, only if it is not among those that docs/installing.md lists.
cmake_minimum_required(VERSION 3.22)
include("${SOURCE_DIR}/cmake/toolchain_checks.cmake")

function(expect part CMAKE_CXX_COMPILER_ID CMAKE_CXX_COMPILER_VERSION pattern)
  throng_object_to_compiler(${part} objection)
  if(NOT objection MATCHES "${pattern}")
    message(SEND_ERROR "${ARGV1} ${ARGV2} got this answer for the ${part}: '${objection}'")
  endif()
endfunction()

expect(engine GNU 12.2.0 "^$")
expect(engine GNU 9.5.0 "is GNU 9.5.0")
expect(engine Clang 16.0.6 "^$")
expect(engine Clang 15.0.6 "clang 16 .* is Clang 15.0.6")
expect(engine MSVC 19.38 "is MSVC 19.38")
expect(model Clang 14.0.6 "^$")
expect(model Clang 13.0.1 "clang 14 .* is Clang 13.0.1")
