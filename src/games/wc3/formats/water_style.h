// A tileset's water, from its row of TerrainArt\Water.slk.
#pragma once

#include "games/wc3/formats/assets.h"
#include "scene/material.h"

namespace orogen::wc3 {

struct WaterStyle {
  bool drawn = true;
  float offset = 0;                                         // World units from a corner's stored level to the surface.
  std::string texture = "ReplaceableTextures/Water/Water";  // Frame 7 is this followed by "07".
  int frame_count = 45;
  float frames_per_second = 15;
  Rgba shallow_min{255};
  Rgba shallow_max{255};
  Rgba deep_min{255};
  Rgba deep_max{255};
  float cells_per_repeat = 2;
  Blend blend = blend_alpha;  // The alphaMode column.
  bool lit = true;            // The lighting column.
  // Straight, outer corner and inner corner: each variation's model.
  std::array<std::vector<std::string>, 3> shore_models;
  bool has_shore = true;

  // In 0..1, for a depth in world units.
  [[nodiscard]] Vec4 color_at(float depth) const;
  // Whether every band is opaque black, as in Outland.
  [[nodiscard]] bool is_abyss() const;
};

WaterStyle stock_water_style(char tileset);
// The stock style, changed by each column that the table has.
WaterStyle read_water_style(const Assets& assets, char tileset, Report& report);

}  // namespace orogen::wc3
