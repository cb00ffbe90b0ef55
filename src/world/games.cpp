#include "world/games.h"

#include "games/mb/game.h"
#include "games/q3/game.h"
#include "games/wc3/game.h"
#include "games/wow/game.h"

namespace orogen {

const std::vector<const Game*>& games() {
  static const std::vector<const Game*> table{
      &wc3::game(),
      &wow::game(),
      &q3::game(),
      &mb::game(),
  };
  return table;
}

const Game* game_writing(const Path& path) {
  const std::string extension = extension_of(path);
  for (const Game* game : games()) {
    if (std::ranges::find(game->extensions, extension) != game->extensions.end()) return game;
  }
  return nullptr;
}

}  // namespace orogen
