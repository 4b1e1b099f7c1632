# Makes the Debian package and unpacks it, then builds and tests a copy of its starter project.
cmake_minimum_required(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/scratch.cmake")

run("${CMAKE_CPACK_COMMAND}" --config "${BUILD_DIR}/CPackConfig.cmake" -C "${CONFIG}" -B "${scratch}")
file(GLOB deb "${scratch}/throng_*.deb")
run(dpkg-deb --field "${deb}" Depends)
if(NOT output MATCHES "libcaf-dev" OR NOT output MATCHES "libc6 \\(>= ")
  message(FATAL_ERROR "the package must depend on what a model's build and the runner need")
endif()

# It was made for /usr, so working here shows that it holds no path to its prefix.
run(dpkg-deb --extract "${deb}" root)
set(prefix "${scratch}/root/usr")
run("${prefix}/bin/throng" list)

file(COPY "${prefix}/share/throng/starter" DESTINATION "${scratch}")

# Sets `digest` to that of the starter's model, as built by that compiler.
function(try_starter compiler build)
  run("${CMAKE_COMMAND}" -S starter -B ${build}
    "-DCMAKE_CXX_COMPILER=${compiler}" "-DCMAKE_PREFIX_PATH=${prefix}")
  run("${CMAKE_COMMAND}" --build ${build})
  run("${CMAKE_CTEST_COMMAND}" --test-dir ${build} --output-on-failure --no-tests=error)
  run(${build}/fireflies --steps 20 --json)
  string(JSON digest GET "${output}" digest)
  set(digest ${digest} PARENT_SCOPE)
endfunction()

try_starter("${COMPILER}" build)
set(expected ${digest})
# The oldest clang that can build a model, and one whose symbols differ from g++'s by default.
foreach(version 14 19)
  find_program(clang_${version} clang++-${version})
  if(clang_${version})
    try_starter("${clang_${version}}" build-${version})
    if(NOT digest STREQUAL expected)
      message(SEND_ERROR "the digest is ${digest} with clang ${version}, and not ${expected}")
    endif()
  endif()
endforeach()

# Its other way to get Throng would compile all of it again, so that is only configured.
run("${CMAKE_COMMAND}" -S starter -B build-fetched "-DCMAKE_CXX_COMPILER=${COMPILER}"
  -DTHRONG_GIT_URL=unused "-DFETCHCONTENT_SOURCE_DIR_THRONG=${SOURCE_DIR}")
file(REMOVE_RECURSE "${scratch}")
