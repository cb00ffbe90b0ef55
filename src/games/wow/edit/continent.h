// One version of a map: its files, and over them the chunks and objects that edits have changed.
#pragma once

#include "games/wow/edit/blocks.h"
#include "games/wow/edit/edition.h"
#include "kit/shared_table.h"
#include "map/map.h"

namespace orogen::wow {

struct ObjectEdits;

// Between the places of a map's grid, which count from its south-west corner, and those of the whole world.
struct GridPlacing {
  Cells south_west{0};

  [[nodiscard]] Cells to_map(DVec2 on_grid) const { return {south_west.x + on_grid.x, south_west.y - on_grid.y}; }
  [[nodiscard]] DVec2 to_grid(Cells at) const { return {at.x - south_west.x, south_west.y - at.y}; }
  [[nodiscard]] Extent to_map(const Extent& on_grid) const {
    return {to_map({on_grid.low.x, on_grid.high.y}), to_map({on_grid.high.x, on_grid.low.y})};
  }
  [[nodiscard]] Extent to_grid(const Extent& at) const {
    return {to_grid({at.low.x, at.high.y}), to_grid({at.high.x, at.low.y})};
  }
  [[nodiscard]] GridFrame frame() const { return {to_world(south_west), {0, -cell_size}, {cell_size, 0}, cell_size}; }
};

inline Extent extent_of(ChunkId chunk) { return {corner_of(chunk), corner_of(chunk) + double{chunk_cells}}; }
inline Extent extent_of(TileId tile) { return {corner_of(tile), corner_of(tile) + double{tile_cells}}; }

// Cheap to copy, and safe to read on any thread. To edit one, change a copy.
class Continent {
 public:
  explicit Continent(MapFiles files) : edition_(std::make_shared<Edition>(std::move(files))) {}

  [[nodiscard]] const Edition& edition() const { return *edition_; }
  [[nodiscard]] const MapFiles& files() const { return edition_->files(); }
  [[nodiscard]] TileId first_tile() const { return edition_->first_tile(); }
  [[nodiscard]] GridSize cells() const { return edition_->cells(); }
  [[nodiscard]] GridPlacing placing() const { return {corner_of(first_tile()) + Cells(0, cells().height)}; }
  // The same files with no edits.
  [[nodiscard]] Continent as_stored() const { return Continent(edition_); }

  // Null where the tile is absent or damaged.
  template <class T>
  [[nodiscard]] BlockRef<T> block(const Aspect<T>& aspect, ChunkId id) const {
    if (!is_on_map(id)) return nullptr;
    if (const KeptBlock* kept = edited(aspect, id)) return kept->open<T>(files().scratch());
    const TileRef tile = edition_->tile(tile_of(id), aspect.detail);
    return tile ? BlockRef<T>(tile, &(tile->chunks[index_in_tile(id)].*aspect.member)) : nullptr;
  }
  // Null for a chunk that is as stored.
  template <class T>
  [[nodiscard]] const KeptBlock* edited(const Aspect<T>& aspect, ChunkId id) const {
    return is_on_map(id) ? blocks_[aspect.number].find(square_key(id)) : nullptr;
  }
  template <class T>
  [[nodiscard]] bool has_edits(const Aspect<T>& aspect, TileId id) const {
    for (int i = 0; i < chunks_per_tile && id.valid() && has_edits(aspect); ++i) {
      if (edited(aspect, chunk_of(id, i)) != nullptr) return true;
    }
    return false;
  }
  template <class T>
  [[nodiscard]] bool has_edits(const Aspect<T>& aspect) const {
    return is_edited_[aspect.number];
  }
  [[nodiscard]] bool has_ground_edits(TileId id) const;
  // Calls visit(chunk) wherever two versions of one edition do not share a block.
  template <class T, class Visit>
  void for_each_unshared(const Aspect<T>& aspect, const Continent& other, const Visit& visit) const {
    blocks_[aspect.number].for_each_difference(
        other.blocks_[aspect.number],
        [&](uint32_t key, const KeptBlock*, const KeptBlock*) { visit(square_of_key(key)); });
  }
  template <class T>
  void keep(const Aspect<T>& aspect, ChunkId id, std::shared_ptr<const KeptBlock> block) {
    blocks_[aspect.number].set(square_key(id), std::move(block));
    is_edited_[aspect.number] = true;
  }

  // As the files have it. Null for an absent tile, and with a warning for a damaged one, unless that was opened alone.
  [[nodiscard]] TileRef stored_tile(TileId id, Detail detail, Report& report) const;
  // The same with the edits of the ground in it. Its placements and what is derived from the ground are as stored.
  [[nodiscard]] TileRef tile(TileId id, Detail detail, Report& report) const;
  void apply_edits(TileId id, Tile& tile) const;

  // Null until an object is changed. See objects.h.
  std::shared_ptr<const ObjectEdits> object_edits;

 private:
  explicit Continent(std::shared_ptr<const Edition> edition) : edition_(std::move(edition)) {}

  std::shared_ptr<const Edition> edition_;
  std::array<SharedTable<KeptBlock>, aspect::count> blocks_;
  std::array<bool, aspect::count> is_edited_{};
};

// Remembers the blocks that were asked for last, for going over points that lie near each other. For one thread.
template <class T>
class BlockReader {
 public:
  BlockReader(const Continent& continent, const Aspect<T>& aspect) : continent_(continent), aspect_(aspect) {}

  // Valid until a chunk that is not among its eight neighbours is asked for.
  const T* operator()(ChunkId id) {
    Slot& slot = slots_[(id.y & (rows - 1)) * columns + (id.x & (columns - 1))];
    if (slot.id != id) slot = {id, continent_.block(aspect_, id)};
    return slot.block.get();
  }

 private:
  static constexpr int columns = 16;
  static constexpr int rows = 4;
  struct Slot {
    ChunkId id{-map_chunks};
    BlockRef<T> block;
  };

  const Continent& continent_;
  Aspect<T> aspect_;
  std::array<Slot, columns * rows> slots_;
};

}  // namespace orogen::wow
