# What the page's checks, tests and benchmark need. Sourcing it enters web/.
# shellcheck shell=bash
# shellcheck source=packaging/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
conda_tools emscripten emscripten=4.0.9
# It brings a later Node.js than Debian's. Its compilers and its Python must stay off the path.
mkdir -p "$cache/node"
ln -sf "$cache"/emscripten/bin/{node,npm,npx} "$cache/node"
export PATH=$cache/node:$PATH
cd web
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund --loglevel=error

# The native program judges what the page makes.
prepare_browser() {
  ../scripts/build
  ../scripts/package web
  ../scripts/packages browser
}
