// How a map's picture is divided into tiles. It is worked out once, from the mesh as it was opened, so that all
// versions agree on it and an edit rebuilds only the tiles that it reaches.
#pragma once

#include "games/mb/ground.h"
#include "games/mb/scene/cover.h"

namespace orogen::mb {

struct Layout {
  struct Tile {
    Numbers triangles;  // Original ones. Those that are cut from them belong to it too.
    Extent extent;
  };

  explicit Layout(const Ground& original);

  std::vector<Tile> tiles;
  Numbers tile_of;           // By original triangle, as are the next two.
  std::vector<bool> on_rim;  // It has an edge on the outline.
  // How many trees stand on the triangles before it; negative for one that is no forest.
  std::vector<double> trees_before;
  Numbers rim_triangles;
  double area_per_tree = 1;
  CoverGrid cover;
};

inline constexpr double most_trees = 9000;
inline constexpr double least_area_per_tree = 1.1;

// Whether no other triangle shares the edge.
bool is_outline(const Ground& ground, uint32_t from, uint32_t to);
// 0 for a triangle without trees.
double wooded_area(const Ground& ground, uint32_t triangle);

}  // namespace orogen::mb
