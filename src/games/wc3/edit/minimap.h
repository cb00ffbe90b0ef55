// war3mapMap.blp and war3map.mmp: the playable area from above, and the icons that the lobby lays over it.
#pragma once

#include "games/wc3/edit/version.h"

namespace orogen::wc3 {

Image draw_minimap(const Ground& ground, const Margins& margins);
// Relights the picture where slopes changed, and repaints it where tiles, water or trees did. Empty if no pixel
// changes. Throws for a member that is not sound, as does the next.
std::optional<Image> followed_minimap(const Follower& follower, const Contents& now);
Bytes followed_icons(const Follower& follower, const Contents& now);

// Start locations and gold mines are given in cells.
Bytes write_minimap_icons(GridSize cells, const Margins& margins, std::span<const Vec2> starts,
                          std::span<const Vec2> mines);

}  // namespace orogen::wc3
