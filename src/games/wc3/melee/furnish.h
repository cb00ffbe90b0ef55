// What stands on a melee map. Serials are left at 0, and owners are those of a map for twelve.
#pragma once

#include "games/wc3/formats/doo.h"
#include "games/wc3/melee/zones.h"

namespace orogen::wc3 {

inline constexpr int creep_owner = 12;

std::vector<Placement> melee_trees(const Ground& ground, const Arena& arena, const Zones& zones);
// Starts first, by player; then mines, shops and creeps.
std::vector<Placement> melee_units(const Ground& ground, const Layout& layout, Dice& dice);
// Shrubs, flowers, rushes and rocks, none of which bars a way.
std::vector<Placement> melee_ornaments(const Ground& ground, const Arena& arena, const Zones& zones, Dice& dice);

}  // namespace orogen::wc3
