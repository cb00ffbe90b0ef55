// WDL: a map's heights at chunk corners and centres, for the horizon.
#pragma once

#include <optional>

#include "games/wow/formats/adt.h"

namespace orogen::wow {

// In whole yards: 17x17 corners, then 16x16 centres.
inline constexpr int horizon_corners = 17 * 17;
using HorizonHeights = std::array<int16_t, horizon_corners + chunks_per_tile>;

// Where one of those heights stands in its tile.
Cells horizon_place(int index);
HorizonHeights horizon_of(const Tile& tile);

// Keeps the file's bytes, so that whatever else it holds survives an edit.
class Wdl {
 public:
  // With no tiles.
  Wdl();
  Wdl(Bytes bytes, std::string_view name);

  [[nodiscard]] std::optional<HorizonHeights> heights(TileId tile) const;
  void set_heights(TileId tile, const HorizonHeights& heights);
  [[nodiscard]] const Bytes& bytes() const { return bytes_; }

 private:
  Bytes bytes_;
  size_t table_ = 0;               // The offset of MAOF's payload.
  std::vector<uint32_t> offsets_;  // Of each tile's MARE tag, or 0.
};

}  // namespace orogen::wow
