// The game data that --data names, and archives by their paths.
#pragma once

#include "orogen/options.h"
#include "vfs/vfs.h"

namespace orogen {

Vfs mount_data(const OpenOptions& options, Report& report);

// Follows `rest` into nested archives for as long as a beginning of it names a member, and leaves what remains.
ArchiveRef descend(ArchiveRef archive, std::string& rest, bool to_the_end);

// A folder, MPQ or PK3. The path may lead on through nested archives: "war3.mpq/A.mpq".
ArchiveRef open_archive(const Path& path);
// A member, whose name may lead through nested archives. Throws Error(not_found).
Bytes read_nested_member(const Path& archive, std::string_view member);

}  // namespace orogen
