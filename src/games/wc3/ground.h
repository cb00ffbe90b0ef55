// A terrain together with what its ids and levels mean: all that baking, checking and drawing need to know of it.
#pragma once

#include "games/wc3/formats/tiles.h"
#include "games/wc3/formats/water_style.h"
#include "games/wc3/landform.h"

namespace orogen::wc3 {

struct Ground {
  Ground(W3e terrain, const Assets& assets, Report& report)
      : land(std::move(terrain)),
        tiles(read_tiles(land.terrain(), assets, report)),
        cliffs(read_cliff_types(land.terrain(), assets, report)),
        water(read_water_style(assets, land.terrain().tileset, report)) {}

  [[nodiscard]] const Tile& tile(glm::ivec2 corner) const { return listed(tiles, land.corner(corner).tile()); }
  // Where the water's surface would be, whether or not the corner has any.
  [[nodiscard]] float water_height(glm::ivec2 corner) const { return land.corner(corner).water_level() + water.offset; }
  // Negative where the ground stands out of the water, and 0 where there is none.
  [[nodiscard]] float depth(glm::ivec2 corner) const {
    return land.corner(corner).has_water() ? water_height(corner) - land.height(corner) : 0;
  }
  [[nodiscard]] float depth_at(Vec2 point) const {
    const std::optional<float> level = land.water_level_at(point);
    return level ? *level + water.offset - land.height_at(point) : 0;
  }

  Landform land;
  std::vector<Tile> tiles;
  std::vector<CliffType> cliffs;
  WaterStyle water;
};

}  // namespace orogen::wc3
