// A folder whose files are about to be published, so that nothing from outside it may slip in, and nothing be missed.
#pragma once

#include "vfs/archive.h"

namespace orogen {

// Leaves out hidden files and, with a warning, links that lead outside or nowhere. Throws for a folder that cannot be
// read.
ArchiveRef open_confined_folder(const Path& folder, Report& report);

}  // namespace orogen
