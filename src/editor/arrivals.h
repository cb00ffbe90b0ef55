// Files that were handed over together, as on a page: which of them is the map, and which are game data.
#pragma once

#include "core/files.h"
#include "orogen/report.h"

namespace orogen::editor {

struct Arrivals {
  Path map;                // Or a height file. Empty if there is only data.
  std::vector<Path> data;  // The strongest last.
};

// `folder` holds what was handed over, and nothing else. A zip that has come alone is unpacked beside itself.
Arrivals sort_arrivals(const Path& folder, Report& report);
// Where all of it is meant as game data. Nothing is copied.
Arrivals as_game_data(const Path& folder);

// All files in a folder and below, as one that can be handed back: the only one, or else a zip that is written to
// `zip`. Empty if there are none.
Path as_one_file(const Path& folder, const Path& zip);
std::vector<Path> files_below(const Path& folder);

}  // namespace orogen::editor
