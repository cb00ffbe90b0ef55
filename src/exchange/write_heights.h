// Heights out, a band of rows at a time: .png and .r16 (16-bit, scaled), .r32 and .tif (float32, in cells).
#pragma once

#include "exchange/height_scale.h"
#include "terrain/source.h"

namespace orogen {

bool is_height_output(const Path& path);

// Writes the file and its scale file, both or neither. `scale` gives the lowest and highest height as black and white.
void write_heights(const TerrainSource& terrain, const Path& path, HeightScale scale, Report& report);

}  // namespace orogen
