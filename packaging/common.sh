# What the scripts in packaging/TARGET share. Sourcing it enters the repository's root.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Compilers and the libraries' sources, kept between runs and shared by all checkouts.
cache=${OROGEN_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/orogen}
jobs=${JOBS:-$(nproc)}
dist=$PWD/build/dist
mkdir -p "$cache" "$dist"

# conda_tools NAME PACKAGE...: installs packages of conda-forge into $cache/NAME, unless that is there.
conda_tools() {
  local prefix=$cache/$1
  [[ ! -d $prefix/conda-meta ]] || return 0
  command -v micromamba >/dev/null || { echo "This needs micromamba on the PATH, to install ${*:2}" >&2; exit 1; }
  echo "Installing ${*:2}"
  micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:2}" ||
    { rm -rf "$prefix"; exit 1; }
}

# cross_configure FOLDER CMAKE-ARGUMENT...: a release build whose libraries are those of packaging/libraries. They are
# built in the same folder, and their licences are left in FOLDER/licences.
cross_configure() {
  scripts/packages build cross
  cmake --preset release -B "$1" --log-level=WARNING -DOROGEN_SOURCES="$cache/sources" -DOROGEN_WERROR=ON "${@:2}" >/dev/null
}
