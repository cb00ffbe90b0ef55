// Writes a map's files with its edits in them, one tile at a time.
#pragma once

#include "core/output.h"
#include "games/wow/edit/continent.h"

namespace orogen::wow {

// Every file is named after `given`, which may also be a folder, and all of them appear together or
// not at all.
void save_continent(const Continent& continent, const Path& given, Report& report);

// Gathers the files of the map whose main file is `path`.
std::unique_ptr<OutputFolder> folder_for(const Path& path);

}  // namespace orogen::wow
