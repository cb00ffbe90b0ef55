// The table of the verbs that know no game.
#include "edit/verbs.h"

namespace orogen {

std::span<const Verb> common_verbs() {
  constexpr bool where = true;
  static constexpr std::array table{
      Verb{"height", "FORMULA", "", "Sets the height, in cells; z is the old one", verbs::height, where},
      Verb{"raise", "CELLS", "", "Adds a number or a formula to the height", verbs::raise, where},
      Verb{"smooth", "[CELLS]", "", "Evens the ground out over that radius (2); cliffs stay", verbs::smooth, where},
      Verb{"erode", "[AMOUNT]", "", "Wears valleys, gullies and fans into the ground, from 0 to 1 (0.5)", verbs::erode,
           where},
      Verb{"rivers", "", "[count=N] [width=K]", "Lays the largest rivers (3), with their tributaries and lakes",
           verbs::rivers, where},
      Verb{"road", "", "from=X,Y to=X,Y [width=CELLS] [grade=G] [surface=SURFACE]",
           "Finds a way no steeper than G (0.3), cuts and paints it, and fords or bridges water", verbs::road},
      Verb{"biomes", "[temperate|alpine|arid|tropical]", "", "Paints and plants by height, slope, wetness and exposure",
           verbs::biomes, where},
      Verb{"paint", "SURFACE", "", "Paints a class, or one of the game's own surfaces", verbs::paint, where},
      Verb{"water", "LEVEL|none", "[kind=water|ocean|lava|slime]",
           "Fills the ground that lies lower up to that height, or dries it", verbs::water, where},
      Verb{"hole", "on|off", "", "Opens or closes the ground", verbs::hole, where},
      Verb{"tint", "R,G,B", "", "Colours the ground, from 0 to 255; 127 changes nothing", verbs::tint, where},
      Verb{"area", "ID", "", "Sets the zone's id", verbs::area, where},
      Verb{"blight", "on|off", "", "Spreads or clears blight", verbs::blight, where},
      Verb{"scatter", "NAME", "[spacing=CELLS]", "Strews objects evenly, off water, cliffs and other objects",
           verbs::scatter, where},
      Verb{"place", "NAME", "at=X,Y [yaw=DEG] [scale=K]", "Stands one object on the ground", verbs::place},
      Verb{"move", "ID", "[to=X,Y] [yaw=DEG] [scale=K]", "Moves, turns or scales one object", verbs::move},
      Verb{"remove", "ID|NAME|KIND", "", "Takes objects away", verbs::remove, where},
      Verb{"seed", "N", "", "Decides all chance in later steps", verbs::seed},
      Verb{"symmetry", "MODE", "", "Makes later steps act on every copy", verbs::symmetry},
      Verb{"symmetrize", "MODE", "[from=X,Y] [fade=CELLS]", "Copies one part, with its objects, over the others",
           verbs::symmetrize, where},
      Verb{"mirror", "x|y", "", "Mirrors the whole map", verbs::mirror},
      Verb{"turn", "DEG", "", "Turns the whole map anticlockwise, by 90, 180 or 270", verbs::turn},
      Verb{"resize", "W,S,E,N", "", "Adds cells at each side, or crops where negative", verbs::resize},
      Verb{"paste", "MAP", "from=X0,Y0,X1,Y1 to=X,Y [turn=DEG] [mirror=x|y] [fade=CELLS] [lift=CELLS]",
           "Copies every layer and object of a rectangle of a map; . is this one", verbs::paste, where},
  };
  return table;
}

}  // namespace orogen
