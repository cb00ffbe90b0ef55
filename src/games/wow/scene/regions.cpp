#include "games/wow/scene/regions.h"

#include "games/wow/scene/build.h"

namespace orogen::wow {
namespace {

// What is out of date in a patch.
struct Staleness {
  ChunkSet shapes;
  bool ground = false;  // More than its shape.
  bool liquids = false;
};
using StalePatches = std::array<Staleness, patches_per_tile>;

StalePatches stale_patches(const Continent& continent, const Continent& older, TileId id) {
  StalePatches patches;
  for (const ChunkChange& change : changed_chunks(continent, older, extent_of(id))) {
    const Extent in_tile = Motion::shifting(-corner_of(id))(shown_extent(change));
    for (const glm::ivec2 chunk : blocks_reached({in_tile}, chunk_cells, glm::ivec2(tile_chunks))) {
      Staleness& stale = patches[chunk.y / patch_chunks * tile_patches + chunk.x / patch_chunks];
      if (change.layer == Layer::height)
        stale.shapes.set(chunk.y % patch_chunks * patch_chunks + chunk.x % patch_chunks);
      stale.ground = stale.ground || (change.layer != Layer::height && change.layer != Layer::liquid);
      stale.liquids = stale.liquids || change.layer == Layer::height || change.layer == Layer::liquid;
    }
  }
  return patches;
}

ModelRef model_named(const Region& region, const std::string& name) {
  const auto found = std::ranges::find_if(
      region.instances, [&](const Instance& one) { return !one.is_object && one.model->name == name; });
  return found != region.instances.end() ? found->model : nullptr;
}

}  // namespace

Extent shown_extent(const ChunkChange& change) {
  if (change.layer == Layer::area) return {};
  // Normals reach as far as the cells that a vertex shapes.
  return change.layer == Layer::height ? change.extent.grown(0.25) : extent_of(change.id).grown(-0.25);
}

Region build_region(const Continent& continent, TileId id, Art& art, Report& report) {
  const TileRef tile = continent.stored_tile(id, Detail::all, report);
  if (!tile) return {};
  Region region;
  for (int i = 0; i < patches_per_tile; ++i)
    region.instances.push_back({build_ground({continent, id, tile, i}, art.materials, art.is_built_in, report)});
  for (int i = 0; i < patches_per_tile; ++i) {
    if (ModelRef liquids = build_liquids({continent, id, tile, i}, art.materials, report))
      region.instances.push_back({std::move(liquids)});
  }
  art.props.add(continent, id, *tile, art.materials, region, report);
  return region;
}

Region rebuild_region(const Continent& continent, TileId id, const Continent& older, const Region& before, Art& art,
                      Report& report) {
  const TileRef tile = continent.stored_tile(id, Detail::all, report);
  if (!tile || before.instances.size() < patches_per_tile) return build_region(continent, id, art, report);
  const StalePatches stale = stale_patches(continent, older, id);
  Region region{{before.instances.begin(), before.instances.begin() + patches_per_tile}};
  for (int i = 0; i < patches_per_tile; ++i) {
    const Patch patch(continent, id, tile, i);
    ModelRef& ground = region.instances[i].model;
    if (stale[i].ground) {
      ground = build_ground(patch, art.materials, art.is_built_in, report);
    } else if (stale[i].shapes.any()) {
      ground = reshape_ground(patch, *ground, stale[i].shapes);
    }
    ModelRef liquids =
        stale[i].liquids ? build_liquids(patch, art.materials, report) : model_named(before, patch.name("liquid"));
    if (liquids) region.instances.push_back({std::move(liquids)});
  }
  art.props.add(continent, id, *tile, art.materials, region, report);
  return region;
}

}  // namespace orogen::wow
