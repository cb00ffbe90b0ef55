// The games that are installed on this machine, and their maps.
#pragma once

#include "core/files.h"
#include "orogen/report.h"
#include "platform/places.h"

namespace orogen::editor {

struct InstalledGame {
  std::string_view title;
  std::string_view game;  // Its name in the table of games.
  Path folder;
  bool is_data = false;           // Whether the folder can be mounted, as with --data.
  std::vector<Path> map_folders;  // Where it has maps as files of their own.
};

// A game is known by its files, since its folder may have any name. What cannot be read is passed over.
std::vector<InstalledGame> installed_games(const platform::Places& places, Report& report);

// What opens each of its maps: a path, or a name in its data.
std::vector<Path> maps_of(const InstalledGame& install, Report& report);

}  // namespace orogen::editor
