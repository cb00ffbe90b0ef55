// A picture of each tile from above, and the list through which the client finds them.
#pragma once

#include "games/wow/scene/materials.h"

namespace orogen::wow {

// Safe on any thread.
class MinimapPainter {
 public:
  explicit MinimapPainter(const MapFiles& files) : materials_(files, unheard_) {}

  // A BLP of 256x256, north up.
  Bytes encoded(const Tile& tile);

 private:
  Report unheard_;  // Built-in art has much the same colours as a texture that is missing.
  Materials materials_;
  Once<std::string, Vec3> colors_;
};

std::string minimap_path(const std::string& folder, TileId id);
// The md5translate.trs of `data` with this map's lines. One file serves all maps, so without the old one there is only
// a warning.
std::optional<NewMember> minimap_list(const Vfs& data, const std::string& folder, std::span<const TileId> tiles,
                                      Report& report);

}  // namespace orogen::wow
