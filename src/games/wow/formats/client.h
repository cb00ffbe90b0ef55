// An installed client: its MPQs in patch order, and loose files over them.
#pragma once

#include "orogen/report.h"
#include "vfs/vfs.h"

namespace orogen::wow {

// `folder` is the install or its Data folder. Returns false, having mounted nothing, for any other.
bool mount_client(const Path& folder, Vfs& data, Report& report);

// Whether a client opens a patch of this name, in Data or in its locale's folder.
bool is_loaded_as_patch(std::string_view file_name);

// Whether the game's own files are in `data`, so that what is missing from it is missing for a player too.
bool holds_client(const Vfs& data);

}  // namespace orogen::wow
