// What the MPQ reader and writer share of StormLib.
#pragma once

#include <StormLib.h>

#include <memory>
#include <string>

#include "vfs/archive.h"

namespace orogen::storm {

struct CloseArchive {
  void operator()(HANDLE archive) const { SFileCloseArchive(archive); }
};
struct CloseMember {
  void operator()(HANDLE member) const { SFileCloseFile(member); }
};
using ArchiveHandle = std::unique_ptr<void, CloseArchive>;
using MemberHandle = std::unique_ptr<void, CloseMember>;

// StormLib opens files by name only; this names one that is already open.
std::string path_of_descriptor(int descriptor);

// Throws Error(bad_file), calling the archive `name`.
ArchiveHandle open_archive(const std::string& path, std::string_view name, DWORD flags);
// Null on failure. Opening a member also teaches StormLib its name.
MemberHandle open_member(HANDLE archive, const std::string& name);

// StormLib writes the bookkeeping members itself, and calls an unnamed one "File00000012.xxx".
ArchiveEntry::Kind kind_of_member(const GamePath& name);

// Why the last call failed.
std::string last_error();

}  // namespace orogen::storm
