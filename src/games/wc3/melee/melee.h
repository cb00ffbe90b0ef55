// Lays out a whole, fair melee map.
#pragma once

#include "edit/symmetry.h"
#include "games/wc3/edit/version.h"

namespace orogen::wc3 {

struct MeleeWish {
  int players = 2;
  Symmetry symmetry = Symmetry::none;  // Any that fits.
  uint64_t seed = 0;
};

// On the grid and in the tileset of `old`, whose ground it keeps as far as fairness allows, and whose objects go.
// Layouts are drawn and surveyed until one measures as ladder maps do. Throws Error(bad_argument) if none is fair.
Version melee_version(const Version& old, const MeleeWish& wish, Report& report);

}  // namespace orogen::wc3
