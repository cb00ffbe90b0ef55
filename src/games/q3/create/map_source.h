// A new map as its source, for a level editor and q3map2.
#pragma once

#include "games/q3/create/look.h"
#include "games/q3/formats/entities.h"

namespace orogen::q3 {

// `entities` starts with the worldspawn. Shaders, textures and models go beside the .map, or beside its folder if that
// is called `maps`. `max_error` is in units.
void write_map_source(const Path& path, const std::string& name, const Land& land, const Sunlight& sunlight,
                      std::span<const Prop> props, std::vector<Entity> entities, std::optional<double> max_error,
                      Report& report);

}  // namespace orogen::q3
