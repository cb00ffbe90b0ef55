// M2: a doodad, from 1.12 to 3.3.5a. Bones, animations and particles are not read.
#pragma once

#include <functional>

#include "games/wow/formats/shape.h"
#include "vfs/vfs.h"

namespace orogen::wow {

// Gives the file that belongs to a model and whose name goes on like this: "00.skin" or "_003.wmo".
using Companions = std::function<std::optional<File>(const std::string& ending)>;

// The finest view. Errors name file, offset and cause.
Shape read_m2(const File& file, const Companions& companions);

}  // namespace orogen::wow
