#!/bin/bash
# Installs a build somewhere else, runs the main job from there, and builds and runs the examples against it.
#   install_test.sh SOURCE BUILD
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$2" --prefix "$work/first" >/dev/null
mv "$work/first" "$work/moved"
cp -r "$1/examples" "$work"
cd "$work"
test -s moved/share/man/man1/orogen.1
test -s moved/share/bash-completion/completions/orogen
cmake -S examples -B build -G Ninja -DCMAKE_PREFIX_PATH="$work/moved" >/dev/null
cmake --build build >/dev/null

moved/bin/orogen generate 2 --cells 32x32 -o land.w3x
build/example_reshape land.w3x 'z + 1' higher.w3x
build/example_probe higher.w3x 0 0 | grep 'height 384 '
build/example_edit higher.w3x pond.w3x | grep '^the pond.s floor is at 128$'
build/example_render higher.w3x higher.png
test -s higher.png
mkdir -p data/scripts
printf 'textures/glow\n{\n{\nmap $whiteimage\nblendFunc add\n}\n}\n' >data/scripts/a.shader
build/example_shader data textures/glow | grep 'blend: one, one'
