// The bytes of one member of an MPQ: its sectors, deciphered and unpacked.
#pragma once

#include "vfs/mpq_tables.h"

namespace orogen::mpq {

// `name` is as stored, and gives the key; the key of a member whose name was made up is worked out if it can be.
Bytes read_member(const ByteSource& source, const Layout& layout, const Block& block, std::string_view name,
                  bool name_is_known);

// Appends `size` bytes to `out`, or returns why it cannot. `flags` are the block's.
std::optional<std::string_view> unpack_sector(ByteView packed, size_t size, uint32_t flags, Bytes& out);

}  // namespace orogen::mpq
