// The creatures of each tileset, and the camps that they form.
#pragma once

#include "games/wc3/formats/doo.h"
#include "games/wc3/melee/dice.h"

namespace orogen::wc3 {

// The levels from which the game's minimap shows a camp orange, and red.
inline constexpr int middling_camp = 10;
inline constexpr int hard_camp = 20;

// Of one that is met on ladder maps. Any other counts as 3, which is the usual one.
int creep_level(std::string_view id);

// Draws camps from a tileset's tribes in turn, so that a map gets many kinds of creature.
class Bestiary {
 public:
  Bestiary(char tileset, Dice& dice);

  // Two to five of one tribe whose levels add up to this, the strongest first. The level is from 4 to 26.
  std::vector<std::string> camp(int level, bool is_in_water);

 private:
  Dice& dice_;
  std::vector<std::vector<std::string_view>> tribes_;  // The least recently used first.
  std::vector<std::string_view> swimmers_;
  std::set<std::string_view> used_;
};

// What the leader of a camp of this level drops, as on ladder maps.
std::vector<ItemSet> drops_for(int level, Dice& dice);

}  // namespace orogen::wc3
