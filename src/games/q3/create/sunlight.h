// Sun, sky and shadows, baked for a new map.
#pragma once

#include "games/q3/create/props.h"
#include "games/q3/formats/bsp.h"
#include "scene/scene.h"

namespace orogen::q3 {

// Light cannot pass 1 in a window, so the map's light is this much dimmer than daylight and its textures brighter.
inline constexpr float texture_gain = 1.25F;

// A low sun, for long shadows.
Daylight arena_daylight();

class Sunlight {
 public:
  Sunlight(const Land& land, std::span<const Prop> props);

  // What multiplies the ground's texture at a place.
  [[nodiscard]] Vec3 at(Vec2 place) const;
  // The same, as a vertex or lightmap stores it.
  [[nodiscard]] Rgb stored(Vec2 place) const;

  // The same for a point of a tree or rock, whose own shade is `shade`.
  [[nodiscard]] Rgb stored_on_prop(const Vec3& point, const Vec3& normal, float shade) const;

  // A block lies wholly on one lightmap page.
  [[nodiscard]] int page_of(const CellBlock& block) const;
  [[nodiscard]] Vec2 page_coordinates(const CellBlock& block, GridPoint point) const;
  [[nodiscard]] std::vector<Rgb> pages() const;

  // For players, weapons and items.
  [[nodiscard]] Vec3 grid_spacing() const;
  [[nodiscard]] std::vector<GridLight> grid() const;

 private:
  [[nodiscard]] float sun_share(Vec2 place, float height) const;
  [[nodiscard]] float sky_share(GridPoint point) const;

  const Land& land_;
  Daylight day_ = arena_daylight();
  PropShadows prop_shadows_;
  int texels_per_cell_;
  int page_cells_;
  GridPoint page_counts_;
  std::vector<Vec4> vertex_light_;  // The normal, and how open the sky is.
};

}  // namespace orogen::q3
