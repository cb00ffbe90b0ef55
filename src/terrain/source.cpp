#include "terrain/source.h"

#include "core/math.h"

namespace orogen {
namespace {

class StoredTerrain final : public TerrainSource {
 public:
  explicit StoredTerrain(Terrain terrain) : terrain_(std::move(terrain)) {}
  [[nodiscard]] GridSize cells() const override { return terrain_.cells; }
  [[nodiscard]] Terrain sample(const GridWindow& window, Report& /*report*/) const override {
    return window_of(terrain_, window);
  }

 private:
  Terrain terrain_;
};

}  // namespace

Terrain::Terrain(GridSize size)
    : cells(size),
      heights(size.vertex_count()),
      surfaces(size.vertex_count()),
      palette(1),
      liquids(size.vertex_count()),
      liquid_heights(size.vertex_count()),
      holes(size.vertex_count()) {}

uint16_t Terrain::surface_index(const Surface& surface) {
  const size_t place = std::ranges::find(palette, surface) - palette.begin();
  if (place > UINT16_MAX) return 0;
  if (place == palette.size()) palette.push_back(surface);
  return static_cast<uint16_t>(place);
}

Terrain TerrainSource::sample_padded(const GridWindow& window, Report& report) const {
  const GridSize size = cells();
  const int x0 = std::clamp(window.x, 0, size.width);
  const int y0 = std::clamp(window.y, 0, size.height);
  const GridSize inside{std::clamp(window.x + window.cells.width, 0, size.width) - x0,
                        std::clamp(window.y + window.cells.height, 0, size.height) - y0};
  Terrain terrain = sample({x0, y0, inside}, report);
  if (inside == window.cells) return terrain;
  return window_of(terrain, {window.x - x0, window.y - y0, window.cells});
}

TerrainSourceRef source_of(Terrain terrain) { return std::make_shared<StoredTerrain>(std::move(terrain)); }

Terrain window_of(const Terrain& terrain, const GridWindow& window) {
  Terrain part(window.cells);
  part.palette = terrain.palette;
  size_t to = 0;
  for (int y = window.y; y <= window.y + window.cells.height; ++y) {
    for (int x = window.x; x <= window.x + window.cells.width; ++x, ++to) {
      const size_t from = terrain.index(std::clamp(x, 0, terrain.cells.width), std::clamp(y, 0, terrain.cells.height));
      part.heights[to] = terrain.heights[from];
      part.surfaces[to] = terrain.surfaces[from];
      part.liquids[to] = terrain.liquids[from];
      part.liquid_heights[to] = terrain.liquid_heights[from];
      part.holes[to] = terrain.holes[from];
    }
  }
  return part;
}

float height_at(const Terrain& terrain, double x, double y) {
  const int x0 = floor_within(x, 0, terrain.cells.width);
  const int y0 = floor_within(y, 0, terrain.cells.height);
  const int x1 = std::min(x0 + 1, terrain.cells.width);
  const int y1 = std::min(y0 + 1, terrain.cells.height);
  const float east = saturate(static_cast<float>(x - x0));
  const auto along = [&](int row) {
    return std::lerp(terrain.heights[terrain.index(x0, row)], terrain.heights[terrain.index(x1, row)], east);
  };
  return std::lerp(along(y0), along(y1), saturate(static_cast<float>(y - y0)));
}

float slope_at(const Terrain& terrain, int x, int y) {
  const int west = std::max(x - 1, 0);
  const int east = std::min(x + 1, terrain.cells.width);
  const int south = std::max(y - 1, 0);
  const int north = std::min(y + 1, terrain.cells.height);
  const auto height = [&](int column, int row) { return terrain.heights[terrain.index(column, row)]; };
  return glm::length(Vec2((height(east, y) - height(west, y)) / std::max(east - west, 1),
                          (height(x, north) - height(x, south)) / std::max(north - south, 1)));
}

}  // namespace orogen
