// Gathers loose triangles into a welded mesh, cut to a rectangle.
#pragma once

#include <optional>
#include <unordered_map>

#include "exchange/mesh_file.h"

namespace orogen {

using FlatTriangle = std::array<FlatVertex, 3>;

class MeshBuilder {
 public:
  // Only X and Y of `clip` count. With `by_position`, the first vertex at a place stands for all that follow.
  MeshBuilder(const std::optional<Box>& clip, bool by_position) : clip_(clip), by_position_(by_position) {}

  void add(const FlatTriangle& triangle);
  FlatMesh take() { return std::move(mesh_); }

 private:
  struct Hash {
    size_t operator()(const FlatVertex& vertex) const;
  };

  void add_whole(const FlatTriangle& triangle);

  std::optional<Box> clip_;
  bool by_position_;
  FlatMesh mesh_;
  std::unordered_map<FlatVertex, uint32_t, Hash> known_;
};

// Keeps only the vertices that the indices use.
void drop_unused_vertices(FlatMesh& mesh);

}  // namespace orogen
