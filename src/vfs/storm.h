// What we use of StormLib: it writes archives, and unpacks the rarer kinds of sector.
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

// Throws Error(bad_file), calling the archive `name`.
ArchiveHandle open_archive(const std::string& path, std::string_view name);
// Null on failure. Opening a member also teaches StormLib its name.
MemberHandle open_member(HANDLE archive, const std::string& name);

inline constexpr uint8_t known_methods =
    MPQ_COMPRESSION_PKWARE | MPQ_COMPRESSION_HUFFMANN | MPQ_COMPRESSION_ADPCM_MONO | MPQ_COMPRESSION_ADPCM_STEREO;
// Whether `packed` filled `out`. If `names_method`, its first byte is some of `known_methods`; otherwise it is
// imploded.
bool unpack(ByteView packed, bool names_method, std::span<uint8_t> out);

// Why the last call failed.
std::string last_error();

}  // namespace orogen::storm
