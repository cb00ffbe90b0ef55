// A square of chunks that is built as one model: few enough to build again after every dab, and enough to draw quickly.
#pragma once

#include <bitset>

#include "games/wow/edit/continent.h"

namespace orogen::wow {

inline constexpr int patch_chunks = 4;  // A side, as is the next.
inline constexpr int tile_patches = tile_chunks / patch_chunks;
inline constexpr int chunks_per_patch = patch_chunks * patch_chunks;
inline constexpr int patches_per_tile = tile_patches * tile_patches;

using ChunkSet = std::bitset<chunks_per_patch>;

// It refers to the continent and to the tile, which is as stored and read with Detail::all.
class Patch {
 public:
  Patch(const Continent& continent, TileId id, const TileRef& tile, int index)
      : continent_(continent),
        tile_(tile),
        first_(chunk_of(id, 0) + ChunkId(index % tile_patches, index / tile_patches) * patch_chunks),
        index_(index) {}

  [[nodiscard]] const Continent& continent() const { return continent_; }
  [[nodiscard]] ChunkId chunk(int index) const { return first_ + ChunkId(index % patch_chunks, index / patch_chunks); }
  [[nodiscard]] const Chunk& stored(int index) const { return tile_->chunks[index_in_tile(chunk(index))]; }

  // Of any chunk of the same tile.
  template <class T>
  [[nodiscard]] BlockRef<T> block(const Aspect<T>& aspect, ChunkId id) const {
    if (continent_.edited(aspect, id) != nullptr) return continent_.block(aspect, id);
    return {tile_, &(tile_->chunks[index_in_tile(id)].*aspect.member)};
  }
  template <class T>
  [[nodiscard]] BlockRef<T> block(const Aspect<T>& aspect, int index) const {
    return block(aspect, chunk(index));
  }

  [[nodiscard]] GroundTexture texture_of(const PaintLayer& layer) const {
    if (layer.texture < tile_->textures.size()) return tile_->textures[layer.texture];
    return {layer.surface == untextured() ? "" : layer.surface->name};
  }
  // For a model of it: "tile_32_48_5".
  [[nodiscard]] std::string name(std::string_view kind) const {
    return fmt::format("{}_{}_{}_{}", kind, tile_of(first_).column, tile_of(first_).row, index_);
  }

 private:
  const Continent& continent_;
  const TileRef& tile_;
  ChunkId first_;
  int index_;
};

}  // namespace orogen::wow
