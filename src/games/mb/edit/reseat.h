// Finds the parties of a module good ground on a map that was not made for them.
#pragma once

#include "games/mb/formats/module.h"
#include "games/mb/ground.h"
#include "orogen/report.h"

namespace orogen::mb {

enum class Reseating {
  stranded,  // Those that are well placed stay.
  all,       // The whole layout is first fitted to the land.
};

// Throws Error(bad_argument) if the land is too small.
std::vector<Party> reseated(const Ground& ground, const Module& module, Reseating which, Report& report);

}  // namespace orogen::mb
