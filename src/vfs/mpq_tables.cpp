#include "vfs/mpq_tables.h"

#include <algorithm>

#include "vfs/mpq_cipher.h"
#include "vfs/mpq_member.h"

namespace orogen::mpq {
namespace {

constexpr uint64_t entry_size = 16;  // Bytes, in both tables.
constexpr size_t shortest_header = 32;
constexpr size_t longest_header = 208;

struct TablePlace {
  uint64_t offset = 0;  // In the file.
  uint32_t entries = 0;
  uint64_t packed_size = ~uint64_t{0};
};

struct Header {
  Layout layout;
  TablePlace hashes;
  TablePlace blocks;
  uint64_t high_offsets = 0;  // In the file; 0 if no member lies past 4 GiB.
};

// `bytes` is padded to the longest header.
Header parse_header(ByteView bytes, const Layout& layout, std::string_view name) {
  const Reader file(bytes, name);
  Header header{layout};
  uint64_t hashes = file.at(16, 4).u32();
  uint64_t blocks = file.at(20, 4).u32();
  header.hashes.entries = file.at(24, 4).u32() & entry_mask;
  header.blocks.entries = file.at(28, 4).u32() & entry_mask;
  header.layout.sector_size = 512U << (bytes[14] % 32);
  if (layout.wide) {
    hashes |= uint64_t{file.at(40, 2).u16()} << 32;
    blocks |= uint64_t{file.at(42, 2).u16()} << 32;
    if (const auto high = file.at(32, 8).read<uint64_t>()) header.high_offsets = layout.in_file(high);
    if (blocks > hashes) header.hashes.packed_size = blocks - hashes;
    if (file.at(4, 4).u32() == longest_header) {
      header.hashes.packed_size = file.at(68, 8).read<uint64_t>();
      header.blocks.packed_size = file.at(76, 8).read<uint64_t>();
    }
  }
  header.hashes.offset = layout.in_file(hashes);
  header.blocks.offset = layout.in_file(blocks);
  return header;
}

// Empty for a decoy, whose tables lie past the end.
std::optional<Header> header_at(const ByteSource& source, uint64_t start, bool is_map) {
  Bytes bytes = source.read(start, longest_header);
  if (bytes.size() < shortest_header) return std::nullopt;
  bytes.resize(longest_header);
  const Reader file(bytes, source.name());
  const uint32_t size = file.at(4, 4).u32();
  const uint16_t version = file.at(12, 2).u16();
  if (size < shortest_header) return std::nullopt;
  const bool claims_wide =
      !is_map && version >= 1 && version <= 3 && (size == 44 || size == 68 || size == longest_header);
  for (const bool wide : {claims_wide, false}) {
    const Header header = parse_header(bytes, {.start = start, .wide = wide, .is_map = is_map}, source.name());
    if (std::max(header.hashes.offset, header.blocks.offset) <= source.size()) return header;
  }
  return std::nullopt;
}

Header find_header(const ByteSource& source) {
  constexpr uint64_t farthest = uint64_t{128} << 20;
  constexpr uint64_t step = 16384;
  const std::string extension = extension_of(source.name());
  const bool is_map = extension == ".w3x" || extension == ".w3m" || as_text(source.read(0, 4)) == "HM3W";
  std::optional<uint64_t> first;
  for (uint64_t offset = 0; offset < std::min(source.size(), farthest); offset += step) {
    const Bytes part = source.read(offset, step);
    for (size_t at = 0; at < part.size(); at += 512) {
      if (as_text(part).substr(at, 4) != "MPQ\x1a") continue;
      if (const std::optional<Header> header = header_at(source, offset + at, is_map)) return *header;
      first = first.value_or(offset + at);
    }
  }
  if (!first) fail(ErrorCode::bad_file, "{}: cannot be opened as an MPQ archive: it has no header", source.name());
  fail(ErrorCode::bad_file,
       "{}: cannot be opened as an MPQ archive: the header at {:#x} points past the end; the file is cut short or "
       "damaged",
       source.name(), *first);
}

// As many entries as the file holds: protectors declare more.
Bytes read_table(const ByteSource& source, const TablePlace& place, std::string_view key) {
  constexpr uint64_t most_entries = 1 << 22;  // Eight times what the games' tools allow.
  const uint64_t size = std::min<uint64_t>(place.entries, most_entries) * entry_size;
  Bytes stored = source.read(place.offset, std::min(size, place.packed_size));
  decipher(stored, hash(key, Hash::key));
  if (place.packed_size >= size) return stored;
  Bytes table;
  if (const auto cause = unpack_sector(stored, size, Block::compressed, table))
    fail(ErrorCode::bad_file, "{} at {:#x}: the {} cannot be read: {}", source.name(), place.offset, key, *cause);
  return table;
}

std::vector<HashEntry> hash_entries_in(ByteView table) {
  return Reader(table, {}).array<HashEntry>(static_cast<int64_t>(table.size() / entry_size), "names");
}

}  // namespace

Tables::Tables(const ByteSource& source) : file_size_(source.size()) {
  const Header header = find_header(source);
  layout_ = header.layout;
  if (layout_.sector_size == 0)
    fail(ErrorCode::bad_file, "{} at {:#x}: the MPQ header claims sectors of 4 GiB or more", source.name(),
         layout_.start);
  if (layout_.wide && header.hashes.entries == 0)
    fail(ErrorCode::unsupported, "{}: the MPQ has only the tables of games from 2010 on", source.name());

  const Bytes blocks = read_table(source, header.blocks, "(block table)");
  const Bytes high = header.high_offsets != 0 ? source.read(header.high_offsets, blocks.size() / 8) : Bytes();
  Reader high_offsets(high, source.name());
  for (Reader table(blocks, source.name()); table.remaining() >= entry_size;) {
    const uint64_t high_bits = high_offsets.remaining() >= 2 ? uint64_t{high_offsets.u16()} << 32 : 0;
    blocks_.push_back({high_bits | table.u32(), table.u32(), table.u32(), table.u32()});
  }
  const Bytes hashes = read_table(source, header.hashes, "(hash table)");
  are_whole_ = blocks_.size() == header.blocks.entries && hashes.size() / entry_size == header.hashes.entries;
  index_slots(hashes, header.hashes.entries);
}

std::vector<HashEntry> Tables::hash_table(const ByteSource& source) {
  return hash_entries_in(read_table(source, find_header(source).hashes, "(hash table)"));
}

void Tables::index_slots(ByteView table, uint32_t declared) {
  const std::vector<HashEntry> entries = hash_entries_in(table);
  const auto is_free = [](const HashEntry& entry) { return entry.block == HashEntry::never_used; };
  // A table that the games' search does not fit is searched whole.
  const bool is_regular = entries.size() == declared && std::has_single_bit(declared);
  slot_mask_ = is_regular ? declared - 1 : 0;
  auto reach = static_cast<uint32_t>(std::find_if(entries.rbegin(), entries.rend(), is_free) - entries.rbegin());
  for (uint32_t index = 0; index < entries.size(); ++index) {
    const HashEntry& entry = entries[index];
    if (const uint32_t block = entry.block & entry_mask; holds_member(block))
      slots_.push_back({entry.name, block, index, reach, (entry.language & 0xFFFFFF) == 0});
    reach = is_free(entry) ? 0 : reach + 1;
  }
  std::ranges::stable_sort(slots_, {}, &Slot::name);
}

uint64_t Tables::name_check(std::string_view name) {
  return uint64_t{hash(name, Hash::second_check)} << 32 | hash(name, Hash::first_check);
}

bool Tables::holds_member(uint64_t block) const {
  if (block >= blocks_.size()) return false;
  const Block& place = blocks_[block];
  if (!place.has(Block::exists)) return false;
  return place.size == 0 ? !place.has(Block::deleted)
                         : place.size < 1U << 31 && layout_.in_file(place.offset) < file_size_;
}

std::optional<uint32_t> Tables::find(std::string_view name) const {
  std::optional<uint32_t> found;
  std::pair<bool, uint32_t> best;
  for (const Slot& slot : std::ranges::equal_range(slots_, name_check(name), {}, &Slot::name)) {
    // Of the slots that its search passes, the game takes the last one that is for every language.
    const std::pair rank(slot.neutral, (slot.index - hash(name, Hash::slot)) & slot_mask_);
    if (rank.second > slot.reach || rank < best) continue;
    best = rank;
    found = slot.block;
  }
  return found;
}

}  // namespace orogen::mpq
