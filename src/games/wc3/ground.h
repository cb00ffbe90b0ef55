// A terrain together with what its ids and levels mean: all that baking, checking and drawing need to know of it.
#pragma once

#include "games/wc3/formats/tiles.h"
#include "games/wc3/formats/w3i.h"
#include "games/wc3/formats/water_style.h"
#include "games/wc3/landform.h"
#include "map/frame.h"

namespace orogen::wc3 {

// What the lists of a terrain's header stand for.
struct Legend {
  std::shared_ptr<const Assets> assets;
  std::vector<Tile> tiles;
  std::vector<const Surface*> surfaces;  // Interned, one for each tile.
  std::vector<CliffType> cliffs;
  WaterStyle water;

  // The places of tiles as they are drawn: the map's own, then from max_tiles on any that only its cliffs name, then
  // blight. A tile that is added to the list moves no other.
  static constexpr uint8_t blight_place = 127;
  std::vector<Tile> unlisted;
  Tile blight;
  std::vector<std::array<uint8_t, 2>> cliff_places;  // Of each cliff's foot and top.

  [[nodiscard]] const Tile& drawn(uint8_t place) const {
    return place == blight_place ? blight : place >= max_tiles ? unlisted[place - max_tiles] : listed(tiles, place);
  }
};

// As cheap to copy as its Landform.
struct Ground {
  Ground(const W3e& terrain, std::shared_ptr<const Assets> assets, Report& report);

  // After a change of the lists or the tileset.
  void set_header(W3eHeader header, std::shared_ptr<const Assets> assets, Report& report);
  // With Landform::focused.
  [[nodiscard]] Ground focused(glm::ivec2 first, glm::ivec2 last) const;
  [[nodiscard]] Ground focused() const { return focused({0, 0}, land.size()); }

  [[nodiscard]] const Assets& assets() const { return *legend->assets; }
  [[nodiscard]] const std::vector<Tile>& tiles() const { return legend->tiles; }
  [[nodiscard]] const std::vector<CliffType>& cliffs() const { return legend->cliffs; }
  [[nodiscard]] const WaterStyle& water() const { return legend->water; }
  [[nodiscard]] const Tileset& tileset() const { return tileset_or_default(land.terrain().tileset); }
  [[nodiscard]] GridFrame frame() const { return {land.terrain().origin, {cell_size, 0}, {0, cell_size}, cell_size}; }

  [[nodiscard]] const Tile& tile(glm::ivec2 corner) const { return listed(tiles(), land.corner(corner).tile()); }
  [[nodiscard]] const Surface* surface(glm::ivec2 corner) const {
    return listed(legend->surfaces, land.corner(corner).tile());
  }
  // Where the water's surface would be, whether or not the corner has any.
  [[nodiscard]] float water_height(glm::ivec2 corner) const {
    return land.corner(corner).water_level() + water().offset;
  }
  // Negative where the ground stands out of the water, and 0 where there is none.
  [[nodiscard]] float depth(glm::ivec2 corner) const {
    return land.corner(corner).has_water() ? water_height(corner) - land.height(corner) : 0;
  }
  [[nodiscard]] float depth_at(Vec2 point) const {
    const std::optional<float> level = land.water_level_at(point);
    return level ? *level + water().offset - land.height_at(point) : 0;
  }

  // Whether every stored number that both use means the same in both.
  [[nodiscard]] bool reads_like(const Ground& other) const;
  // As Landform::changed_since, but also where an equal record has come to mean something else.
  [[nodiscard]] Extents changed_since(const Ground& other) const;

  Landform land;
  std::shared_ptr<const Legend> legend;
};

// Marks the cells within the margins as out of play, and all others as not.
void mark_margins(W3e& terrain, const Margins& margins);

}  // namespace orogen::wc3
