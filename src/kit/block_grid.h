// A raster in square blocks, of which its versions share those that are the same.
#pragma once

#include "field/extent.h"
#include "kit/shared_table.h"

namespace orogen {

// Coordinates are not negative. Threads are as for SharedTable.
template <class T, int Side>
class BlockGrid {
 public:
  static constexpr int side = Side;
  using Block = std::array<T, size_t{Side} * Side>;  // Row by row.

  // Every entry is `blank` until it is set, and such blocks take no memory.
  explicit BlockGrid(const T& blank = T()) : blank_(blank) {}

  static size_t index_in_block(glm::ivec2 at) { return static_cast<size_t>(at.y % Side * Side + at.x % Side); }

  [[nodiscard]] const T& at(glm::ivec2 at) const {
    const Block* found = block(at / Side);
    return found != nullptr ? (*found)[index_in_block(at)] : blank_;
  }
  T& edit(glm::ivec2 at) { return edit_block(at / Side)[index_in_block(at)]; }

  // Null for one that is all blank.
  [[nodiscard]] const Block* block(glm::ivec2 square) const { return blocks_.find(square_key(square)); }
  Block& edit_block(glm::ivec2 square) {
    if (const Block* old = block(square)) return blocks_.edit(square_key(square), *old);
    Block fresh;
    fresh.fill(blank_);
    return blocks_.edit(square_key(square), fresh);
  }

  // Calls visit(square) for each block that the two do not share. Its entries may yet be equal.
  template <class Visit>
  void for_each_unshared(const BlockGrid& other, const Visit& visit) const {
    blocks_.for_each_difference(other.blocks_,
                                [&](uint32_t key, const Block*, const Block*) { visit(square_of_key(key)); });
  }

  // The entries that differ, as one rectangle for each block.
  [[nodiscard]] Extents changed_since(const BlockGrid& other) const {
    Extents extents;
    blocks_.for_each_difference(other.blocks_, [&](uint32_t key, const Block* own, const Block* old) {
      const glm::ivec2 corner = square_of_key(key) * Side;
      Extent changed;
      for (int i = 0; i < Side * Side; ++i) {
        const T& now = own != nullptr ? (*own)[i] : blank_;
        const T& before = old != nullptr ? (*old)[i] : other.blank_;
        if (!(now == before)) changed.add(DVec2(corner + glm::ivec2(i % Side, i / Side)));
      }
      if (!changed.empty()) extents.push_back(changed);
    });
    return extents;
  }

 private:
  SharedTable<Block> blocks_;
  T blank_;
};

}  // namespace orogen
