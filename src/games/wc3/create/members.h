// The members of a melee map that is written from nothing.
#pragma once

#include "games/wc3/edit/pathing.h"

namespace orogen::wc3 {

// With no name and no players yet.
W3i blank_info(const W3eHeader& terrain, const Margins& margins);

struct NewMap {
  Ground ground;
  W3i info;  // Its version decides the layout of every member.
  Placements doodads;
  Placements units;
  std::string script;
  Samples pathing;
};
std::vector<NewMember> new_members(const NewMap& map);
// war3mapPreview.tga, which the lobby shows, and the list of imports by which the World Editor keeps it.
std::vector<NewMember> preview_members(const NewMap& map);

// For an opened map whose contents are all new. Its strings, object data and imports stay.
void renew_members(Version& version);

}  // namespace orogen::wc3
