// The game runs the script and never reads war3mapUnits.doo, so what the World Editor generated there follows the map.
#pragma once

#include "games/wc3/edit/version.h"

namespace orogen::wc3 {

// The follower's script for the contents of now. Single numbers are changed, the lines of removed units are taken out,
// and new units get a function of their own; every other byte stays. `name` is the member's.
std::string followed_script(std::string_view name, const Follower& follower, const Contents& now, Report& report);

}  // namespace orogen::wc3
