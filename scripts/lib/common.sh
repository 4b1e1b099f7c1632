# shellcheck shell=bash
# What the scripts share. Everything here reports on standard error and leaves standard input
# unread, because both of the other streams belong to the program that a script goes on to run.
#
#   THRONG_BUILD_DIR    where to build, from the root of the checkout (default: build)
#   THRONG_NO_INSTALL   if set, install nothing and trust that it is all there

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
build_dir=$(cd "$root" && realpath -m "${THRONG_BUILD_DIR:-build}")

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# Runs a command once no other script in this checkout holds the lock of that name.
with_lock() {
  local name=$1
  shift
  mkdir -p "$root/.cache"
  {
    if ! flock --wait 2 9; then
      echo "Waiting for another $name to finish" >&2
      flock 9
    fi
    "$@" 9>&- # A compiler's daemon must not inherit the lock.
  } 9>"$root/.cache/$name.lock" </dev/null >&2
}

# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"
# shellcheck source=scripts/lib/cmake.sh
source "$root/scripts/lib/cmake.sh"
