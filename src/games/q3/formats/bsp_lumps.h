// The order of a BSP's lumps, and the sizes of the records that differ between its two families.
#pragma once

#include <cstddef>
#include <string_view>

namespace orogen::q3 {

enum class Lump {
  entities,
  shaders,
  planes,
  nodes,
  leaves,
  leaf_surfaces,
  leaf_brushes,
  models,
  brushes,
  brush_sides,
  vertices,
  indices,
  fogs,
  surfaces,
  lightmaps,
  light_grid,
  visibility,
  light_array
};

struct BspLayout {
  int lumps;
  int slots;  // Lightmaps and colours of each vertex.
  size_t brush_side_size;
  size_t vertex_size;
  size_t surface_size;
  size_t grid_light_size;

  [[nodiscard]] bool wide() const { return slots > 1; }
};

constexpr BspLayout layout_of(std::string_view magic) {
  return magic == "IBSP" ? BspLayout{17, 1, 8, 44, 104, 8} : BspLayout{18, 4, 12, 80, 148, 30};
}

}  // namespace orogen::q3
