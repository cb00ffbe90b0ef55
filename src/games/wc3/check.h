// Faults that a player of a Warcraft III map would meet.
#pragma once

#include "games/wc3/edit/version.h"
#include "orogen/results.h"

namespace orogen::wc3 {

std::vector<Finding> check_map(const Version& version);

}  // namespace orogen::wc3
