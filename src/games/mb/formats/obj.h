// The map's own mesh as Wavefront OBJ, with terrain codes as the names of materials.
#pragma once

#include "core/files.h"
#include "games/mb/mesh.h"
#include "orogen/options.h"

namespace orogen::mb {

// Triangulates, and welds the vertices that an editor split.
WorldMesh read_obj(ByteView bytes, std::string_view name, ObjAxes axes, Report& report);

// The same text, with only the vertices that moved written anew. `before` is what read_obj made of it.
std::string patch_obj(std::string_view text, const WorldMesh& before, const WorldMesh& after, ObjAxes axes);
// What the text's `mtllib` line names, or nothing.
std::string material_file_of(std::string_view text);

// Vertices and faces keep their order.
std::string write_obj(const WorldMesh& mesh, ObjAxes axes, std::string_view material_file);
// A colour for every code, so that the ones not yet in use can be painted too.
std::string write_materials(const WorldMesh& mesh);

}  // namespace orogen::mb
