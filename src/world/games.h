// The one table of games.
#pragma once

#include "map/game.h"

namespace orogen {

const std::vector<const Game*>& games();
// The game whose `create` writes files that end as `path` does, or null.
const Game* game_writing(const Path& path);

}  // namespace orogen
