// From a formula, a map or elevation data to any game or format, through the neutral terrain or the scene.
#pragma once

#include "exchange/elevation.h"
#include "world/open_map.h"

namespace orogen {

Value convert_map(const OpenMap& open, const Path& out, const ShapeOptions& options, Report& report);
Value convert_formula(std::string_view formula, const Path& out, const ShapeOptions& options, Report& report);
Value convert_terrain(Terrain terrain, const Path& out, const ShapeOptions& options, Report& report);
// `read` is called once the options are known to make sense.
Value convert_elevation(const std::function<Elevation()>& read, const Path& out, const ShapeOptions& options,
                        Report& report);

// Map::save, unless the ending of `path` promises another game or format.
void save_map(const OpenMap& open, const Path& path, Report& report);

// Every ending that can be written, with the dot.
std::vector<std::string> output_extensions();

}  // namespace orogen
