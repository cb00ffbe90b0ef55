// The map's own mesh as Wavefront OBJ, with terrain codes as the names of materials.
#pragma once

#include "core/files.h"
#include "games/mb/mesh.h"
#include "orogen/options.h"

namespace orogen::mb {

// Where the parts of a mesh stand in the text. Statements are views into it, from the keyword to the last word.
struct ObjSource {
  struct Vertex {
    std::string_view statement;
    uint32_t welded = 0;  // Its number in the mesh.
  };
  struct Face {
    std::string_view statement;
    std::string_view material;  // As it is spelt; empty if there is none.
    uint32_t triangles = 0;     // Those of the mesh follow each other in this order.
  };
  std::vector<Vertex> vertices;
  std::vector<Face> faces;
};

// Triangulates, and welds the vertices that an editor split.
WorldMesh read_obj(std::string_view text, std::string_view name, ObjAxes axes, Report& report,
                   ObjSource* source = nullptr);
// Other tools disagree about "water", but all read "ocean" as 0.
std::string material_name(int32_t code);
// The words of a statement, which a backslash may continue over several lines.
std::vector<std::string_view> statement_words(std::string_view statement);

struct PatchedObj {
  std::string text;
  bool moves_vertices = false;
};
// The same text, with only what differs written anew. `mesh` has the order of what read_obj made of it. A face that was
// cut loses its texture coordinates, and comes last.
PatchedObj patch_obj(std::string_view text, const WorldMesh& mesh, ObjAxes axes);
// What the text's `mtllib` line names, or nothing.
std::string material_file_of(std::string_view text);

// Vertices and faces keep their order.
std::string write_obj(const WorldMesh& mesh, ObjAxes axes, std::string_view material_file);
// A colour for every code, so that the ones not yet in use can be painted too.
std::string write_materials(const WorldMesh& mesh);

}  // namespace orogen::mb
