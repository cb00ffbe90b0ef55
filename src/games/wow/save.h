// Writes a map's files with its edits in them, one tile at a time.
#pragma once

#include "games/wow/continent.h"

namespace orogen::wow {

// Every file is named after `path`, and all of them appear together or not at all.
void save_continent(const Continent& continent, const Path& path, Report& report);

// Gathers the files of the map whose main file is `path`.
std::unique_ptr<OutputFolder> folder_for(const Path& path);

// The map's files as they would be saved, all named "map" and their ending, so that two maps can be compared.
ArchiveRef members_of(const Continent& continent);

}  // namespace orogen::wow
