// Where an MPQ's members lie. StormLib is not used for this, as damaged tables make it abort or overrun its buffers.
#pragma once

#include "vfs/byte_source.h"

namespace orogen::mpq {

struct Block {
  static constexpr uint32_t imploded = 0x100;
  static constexpr uint32_t compressed = 0x200;
  static constexpr uint32_t encrypted = 0x10000;
  static constexpr uint32_t key_follows_place = 0x20000;
  static constexpr uint32_t patch = 0x100000;
  static constexpr uint32_t one_piece = 0x1000000;  // Not cut into sectors.
  static constexpr uint32_t deleted = 0x2000000;
  static constexpr uint32_t exists = 0x80000000;

  uint64_t offset = 0;  // From the header.
  uint32_t packed_size = 0;
  uint32_t size = 0;
  uint32_t flags = 0;

  [[nodiscard]] bool has(uint32_t any_of) const { return (flags & any_of) != 0; }
};

struct Layout {
  uint64_t start = 0;  // Of the header in the file.
  uint32_t sector_size = 0;
  bool wide = false;    // Offsets have 48 bits. Otherwise they wrap at 4 GiB, which protectors use to point backwards.
  bool is_map = false;  // Warcraft III ignores the version and the newer flags, so protectors put junk there.

  [[nodiscard]] uint64_t in_file(uint64_t offset) const { return wide ? start + offset : (start + offset) & ~0U; }
};

// A row of the hash table, as it is stored.
struct HashEntry {
  static constexpr uint32_t never_used = ~0U;  // In `block`. A search ends here.
  static constexpr uint32_t vacated = ~1U;     // A search goes on.

  uint64_t name = ~uint64_t{0};  // See Tables::name_check.
  uint32_t language = ~0U;       // With the platform in the third byte.
  uint32_t block = never_used;

  [[nodiscard]] bool is_vacant() const { return block >= vacated; }
};
inline constexpr uint32_t entry_mask = 0x0FFFFFFF;  // The games multiply counts and numbers by 16 in 32 bits.

class Tables {
 public:
  // An entry of the hash table that leads to a member.
  struct Slot {
    uint64_t name = 0;  // See name_check.
    uint32_t block = 0;
    uint32_t index = 0;
    uint32_t reach = 0;    // How many places before it a search may start without meeting a free one.
    bool neutral = false;  // For every language.
  };

  explicit Tables(const ByteSource& source);

  // All that an archive keeps of a name.
  static uint64_t name_check(std::string_view name);
  // The number of the block that the game would read.
  [[nodiscard]] std::optional<uint32_t> find(std::string_view name) const;
  [[nodiscard]] bool holds_member(uint64_t block) const;

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] const Block& block(uint32_t number) const { return blocks_[number]; }
  [[nodiscard]] const std::vector<Slot>& slots() const { return slots_; }
  [[nodiscard]] size_t block_count() const { return blocks_.size(); }
  // Read again, since only a writer wants it.
  [[nodiscard]] static std::vector<HashEntry> hash_table(const ByteSource& source);
  // Whether both tables are as long as the header says.
  [[nodiscard]] bool are_whole() const { return are_whole_; }

 private:
  void index_slots(ByteView table, uint32_t declared);

  Layout layout_;
  uint64_t file_size_ = 0;
  std::vector<Block> blocks_;
  std::vector<Slot> slots_;  // Sorted by name, so that no table makes a search long.
  uint32_t slot_mask_ = 0;
  bool are_whole_ = true;
};

}  // namespace orogen::mpq
