// Terrain for Unity, Unreal and Godot: heights at a size that the engine takes, masks, and the scale to type in.
#pragma once

#include "exchange/height_scale.h"
#include "orogen/options.h"
#include "orogen/value.h"
#include "terrain/source.h"

namespace orogen {

// Throws Error(bad_argument) unless the engine reads heights from a file with this ending.
void check_engine_output(Engine engine, const Path& path);

// `origin` says where the heights came from. Returns what is also written to NAME.engine.json.
Value write_for_engine(Terrain terrain, Engine engine, const Path& path, HeightScale origin, double metres_per_cell,
                       Report& report);

}  // namespace orogen
