// Writing archives of any size in flat memory: members are read only when their turn comes.
#pragma once

#include <functional>

#include "vfs/archive.h"

namespace orogen {

struct PendingMember {
  std::string name;  // With either slash; its case is kept.
  uint64_t size = 0;
  std::function<Bytes()> read;  // On any thread.
};
// The members must outlive the result.
std::vector<PendingMember> pending_members(std::span<const NewMember> members);

// As write_mpq and write_zip.
void pack_mpq(const Path& out, const std::optional<Path>& base, std::span<const PendingMember> members, ByteView prefix,
              std::span<const std::string> removed, Report& report);
void pack_zip(const Path& out, const std::optional<Path>& base, std::span<const PendingMember> members, Report& report);

// ---- For those two

// Throws Error(limit) past max_member_size.
void check_member_size(const PendingMember& member);

struct PackedBytes {
  Bytes bytes;
  uint64_t size = 0;  // Before packing, as is the checksum.
  uint32_t crc = 0;
};
// Packs a few MiB of members at a time on all cores, and stores them in order on this thread.
void pack_in_batches(std::span<const PendingMember> members, const std::function<Bytes(Bytes)>& pack,
                     const std::function<void(size_t index, const PackedBytes&)>& store, Report& report);

// The size of the stream, or 0 if `out` is too small for it.
size_t deflate_into(ByteView bytes, std::span<uint8_t> out, bool as_zlib);

}  // namespace orogen
