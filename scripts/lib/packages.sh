# shellcheck shell=bash disable=SC2154 # common.sh sets root.
# The Debian packages that each job needs, and how they get installed.

declare -A packages=(
  [build]="ninja-build $(<"$root/cmake/debian-packages.txt")"
  [deb]="dpkg-dev file"
  [test]="curl doctest-dev jq librapidcheck-dev netcdf-bin python3"
  [hosts]="iproute2 nftables openmpi-bin openssh-server"
  [browser]="chromium"
  [clang]="clang-14 clang-19"
  [node]="nodejs npm"
  [bench]="graphviz jq python3-igraph python3-netcdf4 python3-scipy"
  [fuzz]="clang-22 libclang-rt-22-dev llvm-22"
  [lint]="clang-format-19 clang-tidy-22 git mypy shellcheck"
)

# Installs what the given jobs need and this machine lacks.
require_packages() {
  [[ -z ${THRONG_NO_INSTALL:-} ]] || return 0
  local job listed wanted=()
  for job; do
    read -ra listed <<<"${packages[$job]//$'\n'/ }"
    wanted+=("${listed[@]}")
  done
  command -v apt-get >/dev/null ||
    fail "Only Debian and its relatives are set up automatically. Install your system's" \
      "equivalents of these packages, then try again with THRONG_NO_INSTALL=1:" "  ${wanted[*]}"
  with_lock install install_missing "${wanted[@]}"
}

# Installs what tests and checks the viewer's page, into test/browser/node_modules.
require_npm_packages() {
  [[ -z ${THRONG_NO_INSTALL:-} ]] || return 0
  # A Node.js from elsewhere brings its own npm, and Debian's would conflict with it.
  command -v npm >/dev/null || require_packages node
  local npm=(npm --prefix "$root/test/browser")
  "${npm[@]}" ls &>/dev/null ||
    with_lock install "${npm[@]}" install --ignore-scripts --no-audit --no-fund
}

install_missing() {
  local states name missing=() as_root=()
  # It fails for a name that it has never seen, and still prints the others.
  states=$(dpkg-query --show --showformat=' ${Package}=${db:Status-Status}' "$@" 2>/dev/null) ||
    true
  for name; do
    [[ $states == *" $name=installed"* ]] || missing+=("$name")
  done
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    command -v sudo >/dev/null ||
      fail "Some packages are missing. As root, run:" "  apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}"
  # One unreachable source fails the update, and is seldom the one that has our packages.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
}
