// The steps that only Warcraft III has.
#pragma once

#include "map/game.h"

namespace orogen::wc3 {

std::span<const Verb> own_verbs();

}  // namespace orogen::wc3
