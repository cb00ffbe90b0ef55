// The places where a chunk stores a value. Those on its edge have twins in its neighbours, which may disagree.
#pragma once

#include "games/wow/edit/continent.h"

namespace orogen::wow {

// What goes into Points::sites.
struct SiteName {
  static constexpr uint32_t mark = 0x5700;  // Sets these apart from another game's numbers.

  SiteName(Layer layer, ChunkId chunk) : kind(mark + static_cast<uint32_t>(layer)), column(chunk.x), row(chunk.y) {}
  [[nodiscard]] uint64_t number() const { return std::bit_cast<uint64_t>(*this); }

  uint32_t kind;
  uint16_t column;
  uint16_t row;
};

// The chunk that answers for a point, and the point in that chunk's cells.
template <class T>
struct Holder {
  const T* block = nullptr;  // Null off the map.
  ChunkId chunk{0};
  Cells at{0};
};

// Of the chunks that meet at a point, the last one in the files that is there. Every reader and every edit goes by
// this one, or a formula such as floor(z) would open cracks between copies that differ by rounding.
template <class T>
Holder<T> holder_of(BlockReader<T>& blocks, Cells at) {
  constexpr double slack = 1e-6;
  for (const Cells nudge : {Cells(slack), Cells(-slack, slack), Cells(slack, -slack), Cells(-slack)}) {
    const ChunkId chunk = chunk_at(at + nudge);
    if (const T* block = blocks(chunk)) return {block, chunk, at - corner_of(chunk)};
  }
  return {};
}

// A layer as a field. Throws Error(unsupported) for one that the game lacks.
LayerField read_layer(const Continent& continent, Layer layer, Report& report);

// What a chunk's liquids are at a point: those of the cell that it lies in, or of any cell on whose edge it lies.
LiquidFill liquid_at(const LiquidLayers& layers, Cells in_chunk);

}  // namespace orogen::wow
