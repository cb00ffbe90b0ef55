// A map as an archive that a 3.3.5a client loads.
#pragma once

#include "games/wow/edit/continent.h"

namespace orogen::wow {

bool names_a_patch(const Path& path);

// The whole map under the name in `options`, with its rows in the tables of `data`, a zone, plants, shadows and
// minimaps. `make` gives the map, and is not called if the name is refused. Returns {map_id, area_id, teleport}.
Value write_patch(const std::function<Continent()>& make, const Path& path, const ShapeOptions& options,
                  const Vfs& data, Report& report);

// Only the files that edits have changed.
void write_changes(const Continent& continent, const Path& path, Report& report);

}  // namespace orogen::wow
