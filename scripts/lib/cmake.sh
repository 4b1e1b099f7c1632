# shellcheck shell=bash disable=SC2154 # common.sh sets root and build_dir.
# Configuring and building. Callers hold the build lock.

# Configures a Release build. Arguments go to CMake, and override that.
configure() {
  local first_time=()
  if [[ ! -f $build_dir/CMakeCache.txt ]]; then
    first_time=(-G Ninja -DTHRONG_BUILD_TESTS=OFF)
    if command -v ccache >/dev/null; then first_time+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  fi
  cmake -S "$root" -B "$build_dir" --log-level=WARNING "${first_time[@]}" \
    -DCMAKE_BUILD_TYPE=Release "$@"
}

# Builds the given targets, and prints nothing if they are up to date.
compile() {
  cmake --build "$build_dir" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@" |
    sed --unbuffered -e '/Re-checking globbed directories/d' -e '/no work to do/d'
}

build_release() {
  # A configuration that failed leaves a cache, but no compile commands.
  if [[ ! -f $build_dir/compile_commands.json ]] ||
    ! grep -qsx 'CMAKE_BUILD_TYPE:STRING=Release' "$build_dir/CMakeCache.txt"; then
    configure
  fi
  compile "$@"
}

# Builds one target of a configuration that has the tests. Further arguments go to CMake.
build_with_tests() {
  local target=$1
  shift
  configure -DTHRONG_BUILD_TESTS=ON "$@"
  compile "$target"
}
