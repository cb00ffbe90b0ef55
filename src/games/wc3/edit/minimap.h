// war3mapMap.blp and war3map.mmp: the playable area from above, and the icons that the lobby lays over it.
#pragma once

#include "games/wc3/edit/version.h"

namespace orogen::wc3 {

// With the trees among the doodads.
Image draw_minimap(const Ground& ground, const Margins& margins, std::span<const Placement> doodads);
// Relights the picture where slopes changed, and repaints it where tiles, water or trees did. Empty if no pixel
// changes. Throws for a member that is not sound, as does the next.
std::optional<Image> followed_minimap(const Follower& follower, const Contents& now);
Bytes followed_icons(const Follower& follower, const Contents& now, bool keeps_players);

// Of the starts, mines and neutral buildings among the units: as the member, or as dots on the picture.
Bytes write_minimap_icons(const Ground& ground, const Margins& margins, std::span<const Placement> units);
void draw_minimap_icons(Image& minimap, const Ground& ground, const Margins& margins, std::span<const Placement> units);

}  // namespace orogen::wc3
