// war3mapMap.blp and war3map.mmp: the playable area from above, and the icons that the lobby lays over it.
#pragma once

#include "games/wc3/formats/w3i.h"
#include "games/wc3/ground.h"

namespace orogen::wc3 {

Image draw_minimap(const Ground& ground, const Margins& margins);
// Changes the light where slopes changed and repaints where water did. Returns whether any pixel changed.
bool refresh_minimap(Image& minimap, const Ground& before, const Ground& after, const Margins& margins);

// Start locations and gold mines are given in cells.
Bytes write_minimap_icons(GridSize cells, const Margins& margins, std::span<const Vec2> starts,
                          std::span<const Vec2> mines);

}  // namespace orogen::wc3
