// What each game's surfaces, objects and tilesets are called, and look like, for a person who chooses among them.
#pragma once

#include "art/look.h"
#include "map/game.h"

namespace orogen {

struct TilesetName {
  std::string id;  // For ShapeOptions::tileset, and the `tileset` step.
  std::string title;
};
// The default first. Empty for a game that has none.
std::vector<TilesetName> tilesets_of(const Game& game);

// Where the game expects a map of this name, from the folder that holds it.
Path usual_map_path(const Game& game, const std::string& name);

// "Dirt rough" for Ldro.
std::string surface_title(const Game& game, std::string_view name);
art::Look surface_look(const Game& game, const Surface& surface);
// The game's own picture of it, if the data has one.
std::optional<Image> surface_image(const Game& game, const Surface& surface, const Vfs& data);

// "Gold mine" for ngol.
std::string object_title(const Game& game, std::string_view name);
// Whether the game's scenes show objects of this kind.
bool draws_objects(const Game& game, ObjectKind kind);

}  // namespace orogen
