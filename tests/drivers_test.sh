#!/bin/bash
# Draws the renderer's tests and the reference pictures on OpenGL 3.3 and on OpenGL ES 3.0, with any complaint of the
# driver as a failure. Then every shader that this made must pass Khronos' own compiler, which is stricter than Mesa's.
#   drivers_test.sh FOLDER_OF_TEST_PROGRAMS
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# These two give the driver a broken shader on purpose.
refusals='*Refuse*'
draw() {
  "$1/test_render" --gtest_brief=1 --gtest_filter="-$refusals:*AllocatesNothing"
  "$1/test_api" --gtest_brief=1 --gtest_filter='*ReferencePictures*:Wall.*'
}
OROGEN_GL_DEBUG=$work/330 MESA_GL_VERSION_OVERRIDE=3.3 draw "$1"
# With no desktop OpenGL that is new enough, the context falls back on ES.
OROGEN_GL_DEBUG=$work/300 MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLES_VERSION_OVERRIDE=3.0 draw "$1"

for version in 330 300; do
  shaders=("$work/$version"/*)
  ((${#shaders[@]} > 100)) || { echo "only ${#shaders[@]} shaders of version $version"; exit 1; }
  if grep -L "^#version $version" "${shaders[@]}" | grep .; then exit 1; fi
  # GLSL 3.30 has no line continuation, though many compilers take it.
  if grep -l '\\$' "${shaders[@]}"; then exit 1; fi
  glslangValidator "${shaders[@]}" >"$work/log" || { grep -B1 ERROR "$work/log"; exit 1; }
done
