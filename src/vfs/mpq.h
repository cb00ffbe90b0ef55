// MPQ archives, as Warcraft III and World of Warcraft use them.
#pragma once

#include "vfs/vfs.h"

namespace orogen {

// Whether the file has an MPQ header on a 512-byte boundary within its first MiB.
bool is_mpq(const Path& path);

// Members whose names are unknown are listed, and can be read, as "File00000012.xxx".
ArchiveRef open_mpq(const Path& path);
ArchiveRef open_mpq(Bytes bytes, std::string name);

// By its name alone.
ArchiveEntry::Kind kind_of_mpq_member(const GamePath& name);

// Mounts one of an install's MPQs, or a folder that a modder named like it. One that is damaged is a warning.
void mount_mpq_or_folder(const Path& path, Vfs& data, Report& report);

// Writes a copy of `base` with these members added or replaced, and without the `removed`; its prefix and unnamed
// members stay. Without a base, the archive is new and follows `prefix`. The same input gives the same bytes, and `out`
// appears whole or not at all. Throws Error(protected_map) for a base that was damaged on purpose.
void write_mpq(const Path& out, const std::optional<Path>& base, std::span<const NewMember> members,
               ByteView prefix = {}, std::span<const std::string> removed = {});

}  // namespace orogen
