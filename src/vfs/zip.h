// Zip files, which Quake calls PK3.
#pragma once

#include <span>

#include "vfs/archive.h"

namespace orogen {

bool is_zip(ByteView head);

ArchiveRef open_zip(const Path& path);
ArchiveRef open_zip(Bytes bytes, std::string name);

// Writes the members of `base`, if given, with `members` added or put in their place. The same input gives the same
// bytes, and `out`, which may be `base`, appears whole or not at all.
void write_zip(const Path& out, const std::optional<Path>& base, std::span<const NewMember> members);
// The bytes that write_zip gives with no base.
Bytes encode_zip(std::span<const NewMember> members);

}  // namespace orogen
