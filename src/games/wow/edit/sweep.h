// Takes an edit over the chunks that it reaches, a tile at a time, and keeps the blocks that it changes.
#pragma once

#include "games/wow/edit/sites.h"

namespace orogen::wow {

struct ChunkReach {
  ChunkId id{0};
  Extent part;  // In its own cells. The weight is 0 outside it.
};

// The chunks of one tile.
struct TileReach {
  TileId id;
  std::vector<ChunkReach> chunks;
};

// Sites of several chunks, which an edit is asked about at once.
class SiteBatch {
 public:
  // Where a site is stored.
  struct Slot {
    ChunkId chunk{0};
    int index = 0;
  };

  SiteBatch(const Continent& continent, Layer layer) : placing_(continent.placing()), layer_(layer) {}

  // `answering` is the chunk whose copy of the site counts.
  void add(Slot slot, Cells in_chunk, ChunkId answering) {
    points.add(placing_.to_grid(corner_of(slot.chunk) + in_chunk));
    points.sites.push_back(SiteName(layer_, answering).number());
    slots.push_back(slot);
  }
  void add(Slot slot, Cells in_chunk) { add(slot, in_chunk, slot.chunk); }
  void reserve(size_t count);

  PointList points;
  std::vector<Slot> slots;

 private:
  GridPlacing placing_;
  Layer layer_;
};

// The blocks of one tile that an edit changed.
template <class T>
using NewBlocks = std::vector<std::pair<ChunkId, T>>;

// The block of a chunk in a list that is filled chunk by chunk. It starts as a copy of `old`.
template <class T>
T& block_in(NewBlocks<T>& blocks, ChunkId chunk, const T& old) {
  if (blocks.empty() || blocks.back().first != chunk) blocks.emplace_back(chunk, old);
  return blocks.back().second;
}

class Sweep {
 public:
  // `margin` is how many cells from the weight's support a value can change.
  Sweep(const Continent& continent, const Edit& edit, double margin, Report& report);

  [[nodiscard]] const std::vector<TileId>& tiles() const { return tiles_; }

  // change(reach, stored tile) gives the new blocks of a tile, and may be called on several threads. Throws for a
  // damaged tile.
  template <class T, class Change>
  [[nodiscard]] Continent changed(const Aspect<T>& aspect, const Change& change) const {
    Continent next = continent_;
    std::mutex mutex;
    ScratchFile* file = is_large_ ? &continent_.files().scratch() : nullptr;
    run(aspect.detail, [&](const TileReach& reach, const StoredTile& stored) {
      NewBlocks<T> blocks = change(reach, stored);
      std::vector<std::shared_ptr<const KeptBlock>> kept;
      kept.reserve(blocks.size());
      for (auto& [id, block] : blocks) kept.push_back(std::make_shared<KeptBlock>(std::move(block), file));
      const std::lock_guard lock(mutex);
      for (size_t i = 0; i < kept.size(); ++i) next.keep(aspect, blocks[i].first, std::move(kept[i]));
    });
    return next;
  }

 private:
  [[nodiscard]] TileReach reach_in(TileId id) const;
  void run(Detail detail, const std::function<void(const TileReach&, const StoredTile&)>& work) const;

  const Continent& continent_;
  Report& report_;
  Extents support_;  // In the map's cells.
  std::vector<TileId> tiles_;
  bool is_large_ = false;  // It then runs on every core, and its blocks are paged out.
};

}  // namespace orogen::wow
