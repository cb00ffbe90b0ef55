// Finding objects in the picture, and the steps that change several as one.
#pragma once

#include "editor/ground.h"

namespace orogen::editor {

inline Vec3 foot_of(const Object& object) { return DVec3(object.position[0], object.position[1], object.position[2]); }

// The one that shows nearest to the pixel, if it is near enough.
std::optional<Object> object_at(const Ground& ground, const Lens& lens, Vec2 pixel);
// Those whose foot shows between two corners.
std::vector<Object> objects_between(const Ground& ground, const Lens& lens, Vec2 from, Vec2 to);
// Those that the map still has.
std::vector<Object> objects_called(const Ground& ground, std::span<const std::string> ids);

// Each leaves out an object whose symmetric twin comes earlier, since the step for that one takes it along.
std::string shifting_steps(const Ground& ground, std::span<const Object> objects, DVec2 by);
// About their middle.
std::string turning_steps(const Ground& ground, std::span<const Object> objects, double degrees);
std::string scaling_steps(const Ground& ground, std::span<const Object> objects, double factor);
std::string removing_steps(const Ground& ground, std::span<const Object> objects);

}  // namespace orogen::editor
