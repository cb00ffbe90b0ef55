// From what a user names to a game's map.
#pragma once

#include "map/game.h"

namespace orogen {

class FileStamps;

struct OpenMap {
  MapRef map;
  const Game* game = nullptr;
  Path path;                                   // As it was named.
  std::shared_ptr<const OpenOptions> options;  // That it was opened with.
  std::shared_ptr<FileStamps> stamps;          // Of its files, for all its versions. It may be null.
};

OpenMap open_map(const Path& what, const OpenOptions& options, Report& report);
// Whether some game takes the file or folder for its own.
bool looks_like_map(const Path& path);

// Throws Error(bad_argument) if writing `out` would replace one of the inputs.
void refuse_to_overwrite(std::span<const Path> inputs, const Path& out);

// Throws Error(bad_argument) unless the window lies within the map's grid.
void check_window(const OpenMap& open, const GridWindow& window);

// The cells that a rectangle covers, with its edges on the nearest grid lines. Throws if it misses the grid.
GridWindow window_covering(const Area& region, const GridFrame& frame, GridSize cells);

}  // namespace orogen
