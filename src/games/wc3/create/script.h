// A new map's script, and the triggers from which the World Editor would write the same script again.
#pragma once

#include "games/wc3/edit/script_writer.h"

namespace orogen::wc3 {

// All but the start locations.
std::vector<NewUnit> scripted_units(std::span<const Placement> units);
// war3map.j: a melee game for the map's players, with its gold mines and any other units.
std::string write_script(const W3i& info, std::span<const Placement> mines, std::span<const NewUnit> others);
// war3map.wtg and war3map.wct, in the layout of The Frozen Throne if `expansion`, else of Reign of Chaos.
Bytes write_triggers(bool expansion);
Bytes write_custom_triggers(bool expansion);

}  // namespace orogen::wc3
