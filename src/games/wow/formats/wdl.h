// WDL: a map's heights at chunk corners and centres, for the horizon.
#pragma once

#include <optional>

#include "games/wow/formats/adt.h"

namespace orogen::wow {

// In whole yards: 17x17 corners, then 16x16 centres.
inline constexpr int horizon_corners = 17 * 17;
using HorizonHeights = std::array<int16_t, horizon_corners + chunks_per_tile>;

// A bit for each chunk that the horizon leaves out, with a row in each word.
using HorizonHoles = std::array<uint16_t, tile_chunks>;

// Where one of those heights stands in its tile.
Cells horizon_place(int index);
inline int16_t horizon_height(double yards) {
  return static_cast<int16_t>(floor_within(yards + 0.5, INT16_MIN, INT16_MAX));
}
HorizonHeights horizon_of(const Tile& tile);

// Keeps the file's bytes, so that whatever else it holds survives an edit.
class Wdl {
 public:
  // With no tiles.
  Wdl();
  Wdl(Bytes bytes, std::string_view name);

  [[nodiscard]] std::optional<HorizonHeights> heights(TileId tile) const;
  void set_heights(TileId tile, const HorizonHeights& heights);
  // A tile that is stored without holes has none, and takes none.
  [[nodiscard]] HorizonHoles holes(TileId tile) const;
  void set_holes(TileId tile, const HorizonHoles& holes);
  void remove(TileId tile);
  // Those that are seen from afar.
  void move_buildings(const Motion& in_world);
  [[nodiscard]] const Bytes& bytes() const { return bytes_; }

 private:
  [[nodiscard]] std::optional<Reader> holes_section(TileId tile) const;

  Bytes bytes_;
  size_t table_ = 0;               // The offset of MAOF's payload.
  std::vector<uint32_t> offsets_;  // Of each tile's MARE tag, or 0.
};

}  // namespace orogen::wow
