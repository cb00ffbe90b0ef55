// A scene's ground, architecture and water as a textured mesh: .glb or .obj.
#pragma once

#include "core/files.h"
#include "orogen/options.h"
#include "scene/scene.h"

namespace orogen {

bool is_mesh_output(const Path& path);

struct ExportedMesh {
  size_t triangles = 0;
  double metres_per_unit = 1;
  bool has_objects = false;  // See Instance::is_object.
};

// Of the options, region, max_error, z_scale and obj_axes count.
ExportedMesh export_scene(const Scene& scene, const Path& path, const ShapeOptions& options, Report& report);

}  // namespace orogen
