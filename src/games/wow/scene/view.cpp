#include "games/wow/scene/view.h"

#include <set>

#include "kit/surround.h"

namespace orogen::wow {
namespace {

// 1 where half of something is so, and 0 where none or all of it is.
float mixedness(float share) { return 4 * share * (1 - share); }

float promise_of(TileId id, const MapFiles& files, const Wdl* wdl) {
  float promise = 0;
  for (int i = 0; i < 9; ++i) promise += files.has({id.row + i / 3 - 1, id.column + i % 3 - 1}) ? 0.5F : 0;
  const std::optional<HorizonHeights> heights = wdl != nullptr ? wdl->heights(id) : std::nullopt;
  if (!heights) return promise;
  const auto sunken = static_cast<float>(std::ranges::count_if(*heights, [](int height) { return height < 0; }));
  const int relief = std::ranges::max(*heights) - std::max<int>(std::ranges::min(*heights), 0);
  return promise + saturate(static_cast<float>(relief) / 150) + mixedness(sunken / static_cast<float>(heights->size()));
}

struct Spot {
  Vec3 position;  // On the ground, or on the liquid over it.
  bool wet = false;
  std::string_view texture;
};

Spot spot_at(const Glimpse& glimpse, Cells at) {
  const Footing footing = footing_at(at);
  Spot spot{{to_world(corner_of(glimpse.id) + at), glimpse.tile->height_at(footing)},
            false,
            glimpse.tile->texture_at(footing)};
  for (const LiquidLayer& layer : glimpse.tile->chunks[footing.chunk].liquids) {
    if (!layer.covers(footing.cell) || layer.height_at(footing) < spot.position.z) continue;
    spot.position.z = static_cast<float>(layer.height_at(footing));
    spot.wet = true;
  }
  return spot;
}

struct Shot {
  Camera camera;
  float score = -infinity;
};

Shot shot_across(const Glimpse& glimpse, Cells ahead, const Vec3& to_sun) {
  constexpr int rows = 9;
  constexpr int columns = 7;
  const Cells start = Cells(tile_cells / 2.0) - ahead * 63.0;
  Vec3 eye = spot_at(glimpse, start).position + Vec3(0, 0, 40);
  std::array<float, rows> levels{};
  std::set<std::string_view> textures;
  float wet = 0;
  for (int row = 0; row < rows; ++row) {
    const double distance = 13.0 * (row + 1);
    for (int column = 0; column < columns; ++column) {
      const Spot spot = spot_at(glimpse, start + (ahead + Cells(-ahead.y, ahead.x) * (0.2 * column - 0.6)) * distance);
      // Nothing near may fill the picture; far peaks may stand against the sky.
      eye.z = std::max(eye.z, spot.position.z + 75 - static_cast<float>(0.3 * distance * cell_size));
      levels[row] += spot.position.z / columns;
      wet += spot.wet ? 1.0F / (rows * columns) : 0;
      if (!spot.wet) textures.insert(spot.texture);
    }
  }
  const float near = (levels[0] + levels[1] + levels[2]) / 3;
  const float far = (levels[6] + levels[7] + levels[8]) / 3;
  const Vec2 target(spot_at(glimpse, start + ahead * 90.0).position);
  const Camera camera = camera_looking_at(eye, {target, std::min(eye.z - 45, (near + far + eye.z) / 3)}, 75);
  const float sunward = glm::dot(glm::normalize(Vec2(camera.forward())), glm::normalize(Vec2(to_sun)));
  const float too_high = std::max(eye.z - near - 150, 0.0F) / 70;
  return {camera, std::clamp((far - near) / 50, -3.0F, 1.0F) + mixedness(wet) +
                      0.2F * static_cast<float>(std::min<size_t>(textures.size(), 5)) -
                      0.7F * std::abs(sunward + 0.3F) - too_high};
}

}  // namespace

std::vector<Glimpse> scenic_tiles(const Continent& continent, const Wdl* wdl, Report& report) {
  constexpr size_t wanted = 4;
  const std::vector<TileId>& tiles = continent.files().tiles();
  Cells middle(0);
  for (const TileId id : tiles) middle += corner_of(id) / static_cast<double>(tiles.size());
  std::vector<std::pair<double, TileId>> ranked;
  ranked.reserve(tiles.size());
  for (const TileId id : tiles) {
    ranked.emplace_back(
        0.01 * glm::distance(corner_of(id), middle) / tile_cells - promise_of(id, continent.files(), wdl), id);
  }
  std::ranges::sort(ranked);
  std::vector<Glimpse> found;
  for (size_t i = 0; i < ranked.size() && found.size() < wanted; ++i) {
    if (TileRef tile = continent.tile(ranked[i].second, Detail::all, report))
      found.push_back({ranked[i].second, std::move(tile)});
  }
  return found;
}

Camera whole_map_camera(std::span<const Glimpse> tiles, const Box& bounds, std::optional<float> sea_level) {
  constexpr float yaw = -72;  // The sun then stands to the left.
  std::vector<Vec3> points;
  for (const Glimpse& glimpse : tiles) {
    for (int y = 0; y <= tile_cells; y += 2) {
      for (int x = 0; x <= tile_cells; x += 2) {
        const Spot spot = spot_at(glimpse, {x, y});
        if (!sea_level || !spot.wet) points.push_back(spot.position);
      }
    }
  }
  if (sea_level && points.size() > 50) return framing_camera(points, yaw, 14);
  for (int i = 0; i < 4; ++i) points.emplace_back(Vec2(bounds.corner(i)), cut_bottom(bounds));
  return framing_camera(points, yaw, 33);
}

Camera flying_camera(std::span<const Glimpse> tiles, const Vec3& to_sun) {
  constexpr int directions = 12;
  Shot best;
  for (const Glimpse& glimpse : tiles) {
    for (int turn = 0; turn < directions; ++turn) {
      const Shot shot =
          shot_across(glimpse, {std::cos(2 * pi * turn / directions), std::sin(2 * pi * turn / directions)}, to_sun);
      if (shot.score > best.score) best = shot;
    }
  }
  return best.camera;
}

}  // namespace orogen::wow
