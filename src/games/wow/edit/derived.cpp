#include "games/wow/edit/derived.h"

#include "games/wow/edit/relief.h"

namespace orogen::wow {
namespace {

// `first` and `last` count chunks from `origin`, both ways.
bool has_new_heights(const Continent& continent, ChunkId origin, int first, int last) {
  for (int row = first; row <= last; ++row) {
    for (int column = first; column <= last; ++column) {
      if (continent.edited(aspect::heights, origin + ChunkId(column, row)) != nullptr) return true;
    }
  }
  return false;
}

// Fills a relief whose places count from the corner of `origin`.
Relief filled(Relief relief, const Continent& continent, ChunkId origin, int first, int last) {
  for (int row = first; row <= last; ++row) {
    for (int column = first; column <= last; ++column) {
      if (const BlockRef<Heights> heights = continent.block(aspect::heights, origin + ChunkId(column, row)))
        relief.add(*heights, {column, row});
    }
  }
  return relief;
}

// The ground of a square of chunks, as stored and as it is now.
class SlopeChange {
 public:
  SlopeChange(const Continent& continent, ChunkId origin, int chunks)
      : before_(filled(Relief::around(chunks * chunk_cells), continent.as_stored(), origin, -1, chunks)),
        after_(filled(Relief::around(chunks * chunk_cells), continent, origin, -1, chunks)) {}

  // `chunk` counts as in a tile.
  void refresh(int chunk, Normals& normals) const {
    constexpr float least_change = 1e-3F;
    for (int vertex = 0; vertex < chunk_vertices; ++vertex) {
      const glm::ivec2 at = half_cells_of(chunk, vertex);
      const Vec2 gradient = after_.gradient(at);
      const Vec2 change = glm::abs(gradient - before_.gradient(at));
      if (change.x + change.y >= least_change) normals[vertex] = packed(normal_of(gradient));
    }
  }

 private:
  Relief before_;
  Relief after_;
};

// How many yards each vertex of a tile lies under the shadow of the ground, or over it if negative. The sun shines
// along the diagonals, which run through corners and centres in turn, so one pass does it.
Relief shadow_depths(const Continent& continent, TileId id) {
  constexpr int side = 2 * tile_cells;  // In half cells. Shadows are followed from a tile further back.
  constexpr auto fall = static_cast<float>(cell_size / 2) * baked_sun.z / baked_sun.x;  // Yards from one to the next.
  Relief relief = filled(Relief(-side, side), continent, chunk_of(id, 0), -tile_chunks, tile_chunks - 1);
  for (int diagonal = -side; diagonal <= side; diagonal += 2) {
    float ceiling = -2 * static_cast<float>(height_limit);
    for (glm::ivec2 at = glm::max(glm::ivec2(diagonal, -diagonal), 0) - side; std::max(at.x, at.y) <= side; ++at) {
      const float height = relief[at];
      // Ground in the sun counts as just out of the shadow, so that the edge falls between two vertices.
      relief[at] = std::max(ceiling - height, -fall);
      ceiling = std::fmax(ceiling, height) - fall;
    }
  }
  return relief;
}

void refresh_chunk_shadow(const Relief& before, const Relief& after, int index, Chunk& chunk) {
  constexpr float least_change = 0.01F;  // Yards.
  Heights was;
  Heights now;
  bool matters = false;
  for (int vertex = 0; vertex < chunk_vertices; ++vertex) {
    was[vertex] = before[half_cells_of(index, vertex)];
    now[vertex] = after[half_cells_of(index, vertex)];
    matters = matters || std::abs(now[vertex] - was[vertex]) > least_change;
  }
  if (!matters || std::max(std::ranges::max(was), std::ranges::max(now)) <= 0) return;
  ShadowMap shadow = chunk.shadow.value_or(ShadowMap());
  for (int texel = 0; texel < alpha_texels; ++texel) {
    const Footing footing = footing_in_chunk(cells_of_texel(texel));
    const double old_depth = height_at(was, footing);
    const double depth = height_at(now, footing);
    if ((old_depth > 0) == (depth > 0) || std::abs(depth - old_depth) <= least_change) continue;
    const uint64_t bit = uint64_t{1} << texel % alpha_side;
    uint64_t& row = shadow[texel / alpha_side];
    row = depth > 0 ? row | bit : row & ~bit;
  }
  chunk.shadow = shadow != ShadowMap() ? std::optional(shadow) : std::nullopt;
}

}  // namespace

uint64_t submerged_cells(const LiquidLayers& liquids, const Heights& ground) {
  uint64_t cells = 0;
  for (int i = 0; i < chunk_cells * chunk_cells; ++i) {
    const Footing middle = footing_in_chunk(Cells(glm::ivec2(i % chunk_cells, i / chunk_cells)) + 0.5);
    const LiquidLayer* top = top_liquid(liquids, uint64_t{1} << i, middle);
    if (top != nullptr && top->height_at(middle) > height_at(ground, middle)) cells |= uint64_t{1} << i;
  }
  return cells;
}

void bake_shadows(const Continent& continent, TileId id, Tile& tile) {
  Relief sunlit(0, 2 * tile_cells);
  sunlit.for_each_place([&](glm::ivec2 at) { sunlit[at] = -1; });
  const Relief depths = shadow_depths(continent, id);
  for (int i = 0; i < chunks_per_tile; ++i) refresh_chunk_shadow(sunlit, depths, i, tile.chunks[i]);
}

void refresh_normals(const Continent& continent, ChunkId id, Normals& normals) {
  if (has_new_heights(continent, id, -1, 1)) SlopeChange(continent, id, 1).refresh(0, normals);
}

void refresh_normals(const Continent& continent, TileId id, Tile& tile) {
  if (!has_new_heights(continent, chunk_of(id, 0), -1, tile_chunks)) return;
  const SlopeChange slopes(continent, chunk_of(id, 0), tile_chunks);
  for (int i = 0; i < chunks_per_tile; ++i) slopes.refresh(i, tile.chunks[i].normals);
}

void refresh_shadows(const Continent& continent, TileId id, Tile& tile) {
  if (std::ranges::none_of(tile.chunks, [](const Chunk& chunk) { return chunk.shadow.has_value(); })) return;
  if (!has_new_heights(continent, chunk_of(id, 0), -tile_chunks, tile_chunks - 1)) return;
  const Relief before = shadow_depths(continent.as_stored(), id);
  const Relief after = shadow_depths(continent, id);
  for (int i = 0; i < chunks_per_tile; ++i) refresh_chunk_shadow(before, after, i, tile.chunks[i]);
}

void refresh_plants(const Chunk& before, Chunk& after) {
  if (after.liquids != before.liquids) {
    const uint64_t was = submerged_cells(before.liquids, before.heights);
    const uint64_t now = submerged_cells(after.liquids, after.heights);
    const uint64_t bare = (std::bit_cast<uint64_t>(before.no_clutter) & ~(was & ~now)) | (now & ~was);
    after.no_clutter = std::bit_cast<decltype(after.no_clutter)>(bare);
  }
  if (after.paint == before.paint) return;
  const auto surface_in = [](const Paint& paint, const LayerMap& map, int column, int row) {
    const size_t layer = map[row] >> 2 * column & 3;
    return layer < paint.layers.size() ? paint.layers[layer].surface : nullptr;
  };
  const LayerMap was = before.paint.strongest_layers();
  const LayerMap now = after.paint.strongest_layers();
  after.strongest_layers = now;
  for (int row = 0; row < chunk_cells; ++row) {
    for (int column = 0; column < chunk_cells; ++column) {
      if (surface_in(before.paint, was, column, row) != surface_in(after.paint, now, column, row)) continue;
      const Surface* chosen = surface_in(before.paint, before.strongest_layers, column, row);
      const size_t layer =
          std::ranges::find(after.paint.layers, chosen, &PaintLayer::surface) - after.paint.layers.begin();
      if (layer >= std::min(after.paint.layers.size(), game_layers)) continue;
      uint16_t& bits = after.strongest_layers[row];
      bits = static_cast<uint16_t>((bits & ~(3U << 2 * column)) | layer << 2 * column);
    }
  }
}

HorizonHeights edited_horizon(const Continent& continent, TileId id, HorizonHeights heights) {
  if (!continent.has_edits(aspect::heights, id)) return heights;
  const Continent stored = continent.as_stored();
  BlockReader<Heights> before(stored, aspect::heights);
  BlockReader<Heights> after(continent, aspect::heights);
  for (int i = 0; i < static_cast<int>(heights.size()); ++i) {
    const Footing footing = footing_at(horizon_place(i));
    const ChunkId chunk = chunk_of(id, footing.chunk);
    if (continent.edited(aspect::heights, chunk) == nullptr) continue;
    const double height = height_at(*after(chunk), footing);
    if (height != height_at(*before(chunk), footing)) heights[i] = horizon_height(height);
  }
  return heights;
}

void refresh_horizon(const Continent& continent, TileId id, Wdl& wdl) {
  if (continent.has_edits(aspect::heights, id)) {
    const std::optional<HorizonHeights> stored = wdl.heights(id);
    Report quiet;
    wdl.set_heights(id, stored ? edited_horizon(continent, id, *stored)
                               : horizon_of(*continent.tile(id, Detail::inventory, quiet)));
  }
  HorizonHoles holes = wdl.holes(id);
  for (int i = 0; i < chunks_per_tile; ++i) {
    if (continent.edited(aspect::holes, chunk_of(id, i)) == nullptr) continue;
    const bool is_gone = *continent.block(aspect::holes, chunk_of(id, i)) == UINT64_MAX;
    const unsigned bit = 1U << i % tile_chunks;
    uint16_t& row = holes[i / tile_chunks];
    row = static_cast<uint16_t>(is_gone ? row | bit : row & ~bit);
  }
  wdl.set_holes(id, holes);
}

}  // namespace orogen::wow
