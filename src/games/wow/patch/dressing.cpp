#include "games/wow/patch/dressing.h"

#include "games/wow/edit/derived.h"
#include "games/wow/edit/models.h"
#include "games/wow/edit/objects.h"
#include "games/wow/surfaces.h"

namespace orogen::wow {
namespace {

void sow(Chunk& chunk) {
  for (PaintLayer& layer : chunk.paint.layers) layer.ground_effect = stock_ground_effect(layer.surface->kind);
  chunk.strongest_layers = chunk.paint.strongest_layers();
  const uint64_t bare = std::bit_cast<uint64_t>(chunk.no_clutter) | submerged_cells(chunk.liquids, chunk.heights);
  chunk.no_clutter = std::bit_cast<decltype(chunk.no_clutter)>(bare);
}

// A dappled oval, drawn out along the light. `foot` and `height` are in the tile's cells.
void shade_under_crown(Cells foot, double height, Tile& tile) {
  const Cells middle = foot + 0.6 * height * baked_sun.x / baked_sun.z;
  const double width = 0.27 * height;
  const double length = 0.45 * height;
  for (const glm::ivec2 place :
       blocks_reached({Extent::around(middle, length)}, chunk_cells, glm::ivec2(tile_chunks))) {
    const int index = index_in_tile(place);
    ShadowMap shadow = tile.chunks[index].shadow.value_or(ShadowMap());
    for (int texel = 0; texel < alpha_texels; ++texel) {
      const Cells at = corner_of_chunk(index) + cells_of_texel(texel);
      const Cells off = (at - middle) / std::numbers::sqrt2;
      const double distance = glm::length(DVec2((off.x + off.y) / length, (off.x - off.y) / width));
      if (distance < 1 && distance < 0.75 + 0.35 * value_noise(Vec2(at) * 2.5F))
        shadow[texel / alpha_side] |= uint64_t{1} << texel % alpha_side;
    }
    if (shadow != ShadowMap()) tile.chunks[index].shadow = shadow;
  }
}

// Shadows fall to the south-east, so the trees of three more tiles may cast theirs here.
void shade_under_trees(const Continent& continent, TileId id, Tile& tile) {
  for (int i = 0; i < 4; ++i) {
    const TileId from{id.row - i / 2, id.column - i % 2};
    const TileRef stored = continent.edition().tile(from, Detail::inventory);
    if (!stored) continue;
    for (const Listed& listed : listing_of(continent, from, stored->placements)) {
      const Placement& placement = listed.placement;
      const Cells foot = to_cells(placement.position());
      const std::optional<StandIn> tree = tile_at(foot) == from ? stand_in_for(placement.model) : std::nullopt;
      if (!tree || tree->kind >= StandIn::Kind::dead_tree) continue;
      const ShapeRef shape = continent.edition().shapes().find(placement.model);
      const double yards = (shape ? shape->bounds.max.z : tree->height) * placement.size();
      if (yards > 0) shade_under_crown(foot - corner_of(id), std::min(yards, 100.0) / cell_size, tile);
    }
  }
}

}  // namespace

void dress_tile(const Continent& continent, TileId id, uint32_t area, Tile& tile) {
  const bool has_plants = std::ranges::any_of(tile.chunks, [](const Chunk& chunk) {
    return std::ranges::any_of(chunk.paint.layers, &PaintLayer::ground_effect);
  });
  for (Chunk& chunk : tile.chunks) {
    if (chunk.area == 0) chunk.area = area;
    if (!has_plants) sow(chunk);
  }
  if (std::ranges::any_of(tile.chunks, [](const Chunk& chunk) { return chunk.shadow.has_value(); })) return;
  bake_shadows(continent, id, tile);
  shade_under_trees(continent, id, tile);
}

Landing landing_in(const Continent& continent, TileId id, const Tile& tile) {
  // Costs are in cells of distance from the map's middle.
  constexpr double unfit = 1e6;
  constexpr double per_slope = 400;
  std::vector<bool> is_taken(tile_cells * tile_cells);
  for (const Placement& placement : tile.placements) {
    const Extent room = placement.building ? placement.reach() : Extent::around(to_cells(placement.position()), 1);
    for (const glm::ivec2 cell : blocks_reached({Motion::shifting(-corner_of(id))(room)}, 1, glm::ivec2(tile_cells)))
      is_taken[cell.y * tile_cells + cell.x] = true;
  }
  const Cells middle =
      corner_of(continent.first_tile()) + Cells(continent.cells().width, continent.cells().height) / 2.0;
  Landing best;
  for (int i = 0; i < tile_cells * tile_cells; ++i) {
    const Cells at = Cells(glm::ivec2(i % tile_cells, i / tile_cells)) + 0.5;
    const Footing footing = footing_at(at);
    const Chunk& chunk = tile.chunks[footing.chunk];
    const uint64_t cell = cell_bit(footing.cell.x, footing.cell.y);
    const double ground = tile.height_at(footing);
    const auto corner = [&](int east, int south) {
      return chunk.heights[corner_vertex(footing.cell.x + east, footing.cell.y + south)];
    };
    const auto [low, high] = std::minmax({corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)});
    const double slope = (high - low) / cell_size;
    const LiquidLayer* liquid = top_liquid(chunk.liquids, cell, footing);
    const double level = liquid != nullptr ? liquid->height_at(footing) : -infinity;
    const bool is_dry = (chunk.holes & cell) == 0 && level < low && ground > kill_plane;
    const double cost = glm::distance(corner_of(id) + at, middle) + per_slope * slope + (is_dry ? 0 : 4 * unfit) +
                        (slope > 1 || is_taken[i] ? unfit : 0);
    if (cost < best.cost) best = {{to_world(corner_of(id) + at), std::max(ground, level) + 1}, is_dry, cost};
  }
  return best;
}

}  // namespace orogen::wow
