#include "map/terrain_fields.h"

#include "core/fail.h"
#include "terrain/blocks.h"

namespace orogen {
namespace {

size_t nearest_vertex(const Terrain& terrain, DVec2 at) {
  return terrain.index(floor_within(at.x + 0.5, 0, terrain.cells.width),
                       floor_within(at.y + 0.5, 0, terrain.cells.height));
}

// reader_of(terrain) gives a function from a point in that window to its value.
template <class T, class ReaderOf>
FieldRefOf<T> windowed(TerrainSourceRef source, Report& report, ReaderOf reader_of) {
  return make_field<T>([source = std::move(source), &report, reader_of](const Points& points, std::span<T> out) {
    const Extent grid = Extent::of(source->cells()).grown(edge_slack);
    for_each_cluster(points, 2 * block_cells, [&](const Points& cluster, std::span<const uint32_t> indices) {
      const GridWindow window = window_around(cluster.hull(), source->cells());
      const Terrain terrain = source->sample(window, report);
      const auto value_at = reader_of(terrain);
      for (size_t i = 0; i < cluster.size(); ++i)
        out[indices[i]] = grid.contains(cluster[i]) ? value_at(cluster[i] - DVec2(window.x, window.y)) : no_value<T>();
    });
  });
}

auto height_reader(const Terrain& terrain) {
  return [&terrain](DVec2 at) -> double { return height_at(terrain, at.x, at.y); };
}

auto hole_reader(const Terrain& terrain) {
  return [&terrain](DVec2 at) -> double { return terrain.holes[nearest_vertex(terrain, at)]; };
}

auto surface_reader(const Terrain& terrain) {
  std::vector<const Surface*> palette(terrain.palette.size());
  std::ranges::transform(terrain.palette, palette.begin(), interned);
  return [&terrain, palette](DVec2 at) { return SurfaceMix(palette[terrain.surfaces[nearest_vertex(terrain, at)]]); };
}

auto liquid_reader(const Terrain& terrain) {
  return [&terrain](DVec2 at) {
    const size_t vertex = nearest_vertex(terrain, at);
    const LiquidKind kind = terrain.liquids[vertex];
    return kind == LiquidKind::none ? LiquidFill::dry() : LiquidFill::of(kind, terrain.liquid_heights[vertex]);
  };
}

}  // namespace

LayerField terrain_field(TerrainSourceRef source, Layer layer, Report& report) {
  switch (layer) {
    case Layer::height: return windowed<double>(std::move(source), report, height_reader);
    case Layer::hole: return windowed<double>(std::move(source), report, hole_reader);
    case Layer::surface: return windowed<SurfaceMix>(std::move(source), report, surface_reader);
    case Layer::liquid: return windowed<LiquidFill>(std::move(source), report, liquid_reader);
    default: fail(ErrorCode::unsupported, "this kind of map has no {}", to_string(layer));
  }
}

}  // namespace orogen
