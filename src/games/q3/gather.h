// Exactly the files that a map needs, for packing it.
#pragma once

#include "orogen/options.h"
#include "vfs/vfs.h"

namespace orogen::q3 {

// The files of `work` that maps/NAME.bsp needs, less those that `base`, the game itself, has with the same bytes: the
// BSP, its scripts, images, lightmaps, sounds, music and models, and its bot file, level shot and arena file. `map` may
// be empty when `work` holds only one. What is missing from both is a warning. The result is sorted by name.
std::vector<NewMember> gather_map_files(std::string_view map, const Vfs& work, const Vfs& base, ShaderDialect dialect,
                                        Report& report);

}  // namespace orogen::q3
