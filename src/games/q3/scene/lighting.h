// A map's baked light, as bright as the engine makes it.
#pragma once

#include "games/q3/level.h"
#include "scene/material.h"

namespace orogen::q3 {

// How bright a light style is in each tenth of a second, where 1 is as baked. Empty for a steady one.
std::vector<float> style_levels(uint8_t style);

class Lighting {
 public:
  explicit Lighting(const Level& level);

  // What remains to multiply lightmaps by when drawing; QFusion keeps part of the brightness for then.
  [[nodiscard]] float draw_scale() const { return draw_scale_; }
  // None for a surface that is lit by its vertices.
  std::vector<Lightmap> lightmaps_of(const BspSurface& surface, Report& report);
  // The BSP's vertices, with each one's whole light in its first colour.
  [[nodiscard]] std::vector<Vertex> lit_vertices() const;
  // What `rgbGen lightingDiffuse` gives an entity at this point.
  [[nodiscard]] Rgba grid_light(const Vec3& point, const Vec3& normal) const;
  // Where most of the light at a point comes from, and its colour. Empty in the dark, and in a map with no grid.
  [[nodiscard]] std::optional<std::pair<Vec3, Vec3>> main_light(const Vec3& point) const;

 private:
  [[nodiscard]] const GridLight* grid_sample(const Vec3& point) const;
  TextureRef page(size_t number, bool directions, Report& report);

  const Level& level_;
  float load_scale_ = 4;
  float draw_scale_ = 1;
  std::vector<TextureRef> pages_;
};

}  // namespace orogen::q3
