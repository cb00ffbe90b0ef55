// What every reader and writer of Wavefront OBJ must agree on.
#pragma once

#include "core/files.h"
#include "core/math.h"
#include "orogen/options.h"

namespace orogen {

// Subtracting from 0 makes no negative zero.
template <class Vector>
Vector to_obj_axes(const Vector& v, ObjAxes axes) {
  return axes == ObjAxes::y_up           ? Vector(v.x, v.z, 0 - v.y)
         : axes == ObjAxes::cartographer ? Vector(0 - v.x, v.z, v.y)
                                         : v;
}

inline DVec3 from_obj_axes(const DVec3& v, ObjAxes axes) {
  return axes == ObjAxes::y_up ? DVec3(v.x, 0 - v.z, v.y) : to_obj_axes(v, axes);
}

// For naming the files that go with an OBJ. Such a name stands bare on a line, where a space would make two of it.
inline std::string obj_safe_stem(const Path& path) {
  std::string stem = path.stem().string();
  std::ranges::replace_if(stem, [](unsigned char c) { return c <= ' ' || c == '#' || c == '\\'; }, '_');
  return stem;
}

}  // namespace orogen
