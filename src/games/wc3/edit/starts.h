// Keeps the players of war3map.w3i where their start locations are.
#pragma once

#include "games/wc3/edit/version.h"

namespace orogen::wc3 {

// The numbers of those that have a start location among the objects.
std::set<int> players_with_starts(const Contents& contents);

// Nothing happens for a player that the map lacks.
void move_start(Contents& contents, int player, Vec2 place);
// Finds the player for a new start location, and moves it there: `wanted` if that has none, else the first that has
// none, else a new one. Empty if the map is full.
std::optional<int> take_start(Contents& contents, int wanted, Vec2 place);

}  // namespace orogen::wc3
