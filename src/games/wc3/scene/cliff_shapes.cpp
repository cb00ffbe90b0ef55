#include "games/wc3/scene/cliff_shapes.h"

#include "art/art.h"
#include "games/wc3/scene/fringes.h"

namespace orogen::wc3 {
namespace {

// A wall's rows from the foot up. The last step is a shoulder of ground that hangs over the stone.
struct WallRow {
  float rise;     // Of one layer.
  float retreat;  // How much of its way back the wall has gone.
  float shade;
};
constexpr std::array<WallRow, 5> wall_rows{
    {{0, 0, 0.62F}, {0.3F, 0.36F, 0.95F}, {0.62F, 0.5F, 1.1F}, {0.9F, 0.56F, 0.8F}, {1, 1, 1}}};
constexpr int stone_rows = 4;
constexpr int wall_columns = 5;
constexpr float footing = 12;  // How far a wall reaches under its floor, in world units.

// Where the ground would be at a point if it were on this layer, which may be a fraction.
float layer_z(const Landform& land, Vec2 point, float layer) {
  return (layer - 2) * cell_size +
         land.bilinear(point, [&](glm::ivec2 at) { return land.corner(at).relief() + land.lift(at); });
}

// Rock bulges by this much, in -1..1. The shoulder follows the row under it.
float bulge(Vec2 point, int layer, int row) {
  const float level = layer + wall_rows[std::min(row, stone_rows - 1)].rise;
  return 0.65F * value_noise(point * 1.7F + level * Vec2(0.3F, 0.4F), 1) +
         0.5F * value_noise(point * 4.1F + level * Vec2(2.3F, -1.9F), 2);
}

// Whether the edge between two corners borders a ramp's slope, and so has no step.
bool is_smooth(const Landform& land, glm::ivec2 a, glm::ivec2 b) {
  const glm::ivec2 cell = glm::min(a, b);
  const glm::ivec2 across = 1 - glm::abs(a - b);
  const auto is_slope = [&](glm::ivec2 at) { return land.has_cell(at) && land.kind(at) == CellKind::slope; };
  return is_slope(cell) || is_slope(cell - across);
}

struct Crossing {
  Vec2 point{0};
  Vec2 outward{0};
  bool masonry = false;
  bool smooth = false;
};

// Where a row of the wall that rises from `layer` crosses the edge between a high and a low corner.
Crossing cross_edge(const Ground& ground, glm::ivec2 high, glm::ivec2 low, int layer, int row) {
  const Landform& land = ground.land;
  Crossing crossing{.point = high,
                    .outward = low - high,
                    .masonry = listed(ground.cliffs(), land.cliff_index(land.cell_at(glm::min(high, low)))).masonry,
                    .smooth = is_smooth(land, high, low)};
  if (crossing.smooth) return crossing;
  const int foot = land.corner(low).layer();
  const int layers = land.corner(high).layer() - foot;
  const float retreat = (layer - foot + wall_rows[row].retreat) / layers;
  const float spread = layers > 1 ? 0.24F : 0.17F;
  const float rock = 0.56F + spread * (1 - 2 * retreat) + 0.11F * bulge(Vec2(high + low) / 2.0F, layer, row);
  crossing.point += crossing.outward * (crossing.masonry ? 0.58F - 0.1F * retreat : rock);
  return crossing;
}

class CliffCell {
 public:
  CliffCell(Batch& batch, const Ground& ground, const GroundBuilder& tiles, glm::ivec2 cell, const MaterialRef& wall)
      : batch_(batch),
        ground_(ground),
        land_(ground.land),
        tiles_(tiles),
        cell_(cell),
        wall_(wall),
        layers_(land_.layers(cell)) {}

  void build() {
    const auto [base, top] = std::ranges::minmax(layers_);
    add_floor(base);
    for (int layer = base; layer < top; ++layer) {
      for (int first = 0; first < 4; ++first) {
        if (layer_of(first) <= layer || layer_of(first + 3) > layer) continue;
        int count = 1;
        while (layer_of(first + count) > layer) ++count;
        add_slab(layer, first, count);
      }
    }
  }

 private:
  using Contour = std::array<Vec2, wall_columns>;

  // Corners are numbered as cell_corners, and wrap.
  [[nodiscard]] int layer_of(int number) const { return layers_[number % 4]; }
  [[nodiscard]] glm::ivec2 corner(int number) const { return cell_ + cell_corners[number % 4]; }

  [[nodiscard]] GroundVertex ground_vertex(Vec2 point, float layer) const {
    const Vec3 normal = land_.bilinear(point, [&](glm::ivec2 at) { return land_.normal(at); });
    return {point - Vec2(cell_), layer_z(land_, point, layer), glm::normalize(normal)};
  }

  // Where the two levels have tiles of their own, each keeps to its own.
  [[nodiscard]] GroundBuilder::CellTiles tiles_at(int number) const {
    GroundBuilder::CellTiles tiles = tiles_.tiles_of(cell_);
    if (!listed(ground_.cliffs(), land_.cliff_index(cell_)).upper_tile.empty()) tiles.fill(tiles[number % 4]);
    return tiles;
  }

  void add_fan(int tile_corner, const std::vector<GroundVertex>& outline) {
    std::vector<uint32_t> indices;
    for (uint32_t i = 2; i < outline.size(); ++i) indices.insert(indices.end(), {0, i - 1, i});
    tiles_.add_surface(batch_, cell_, tiles_at(tile_corner), outline, indices);
  }

  // It lies on the lowest layer, but follows a ramp's slope up to the ramp's high corner.
  void add_floor(int base) {
    const auto follows_ramp = [&](int i) {
      const auto slopes_to = [&](int other) {
        return layer_of(i) != layer_of(other) && is_smooth(land_, corner(i), corner(other));
      };
      return slopes_to(i + 1) || slopes_to(i + 3);
    };
    const auto floor_layer = [&](int i) { return follows_ramp(i) ? layer_of(i) : base; };
    const auto lowest = static_cast<int>(std::ranges::min_element(layers_) - layers_.begin());
    std::vector<GroundVertex> outline;
    for (int i = lowest; i < lowest + 4; ++i) {
      outline.push_back(ground_vertex(corner(i), floor_layer(i)));
      const auto [low, high] = layer_of(i) < layer_of(i + 1) ? std::pair(i, i + 1) : std::pair(i + 1, i);
      if (layer_of(low) == layer_of(high) || !follows_ramp(high)) continue;
      // It stays low until it is under the wall.
      const Crossing foot = cross_edge(ground_, corner(high), corner(low), layer_of(low), 1);
      if (!foot.smooth) outline.push_back(ground_vertex(foot.point, floor_layer(low)));
    }
    add_fan(lowest, outline);
  }

  // Runs counter-clockwise round the slab, which covers `count` corners from `first`.
  [[nodiscard]] Contour contour(const Crossing& from, const Crossing& to, int first, int count, int layer,
                                int row) const {
    const Vec2 middle = (from.point + to.point) / 2.0F;
    const bool masonry = from.masonry && to.masonry;
    Vec2 bend = count == 2 ? middle : from.point + to.point - Vec2(corner(count == 1 ? first : first + 3));
    if (from.smooth || to.smooth) {
      bend = glm::mix(middle, Vec2(cell_) + 0.5F, 0.45F);
    } else if (!masonry) {
      bend = glm::mix(middle, bend, 0.25F);
    }
    const Vec2 along = to.point - from.point;
    Contour points{from.point, (from.point + bend) / 2.0F, bend, (bend + to.point) / 2.0F, to.point};
    for (int i = 1; i + 1 < wall_columns && !masonry; ++i) {
      const Vec2 rounding = i == 2 ? Vec2(0) : (bend - middle) * 0.25F;
      const Vec2 point = points[i] + rounding + Vec2(along.y, -along.x) * (0.12F * bulge(points[i], layer, row));
      points[i] = glm::clamp(point, Vec2(cell_), Vec2(cell_ + 1));
    }
    return points;
  }

  void add_slab(int layer, int first, int count) {
    const int last = first + count - 1;
    std::array<Contour, wall_rows.size()> rows{};
    Crossing from;
    Crossing to;
    for (int row = 0; row < std::ssize(rows); ++row) {
      from = cross_edge(ground_, corner(last), corner(last + 1), layer, row);
      to = cross_edge(ground_, corner(first), corner(first + 3), layer, row);
      rows[row] = contour(from, to, first, count, layer, row);
    }
    if (from.smooth && to.smooth && count == 1) return;  // The floor is all there is.
    const auto position = [&](int row, int column) {
      const Vec2 point = rows[std::clamp(row, 0, stone_rows - 1)][std::clamp(column, 0, wall_columns - 1)];
      const float z = layer_z(land_, point, layer + wall_rows[std::clamp(row, 0, stone_rows - 1)].rise);
      return Vec3(land_.terrain().to_world(point), row <= 0 ? z - footing : z);
    };
    const bool masonry = from.masonry && to.masonry;
    const auto normal = [&](int row, int column) {
      Vec3 along = position(row, column + 1) - position(row, column - 1);
      // At a cell's edge the wall faces along that edge, as it does on the other side.
      const Crossing& end = column == 0 ? from : to;
      if (column % (wall_columns - 1) == 0 && !end.smooth) along = {-end.outward.y, end.outward.x, 0};
      return normalize_or(glm::cross(along, position(row + 1, column) - position(row - 1, column)), {0, 0, 1});
    };
    // A built wall turns a sharp corner, so each half has its own normals and its own run of stones.
    for (const int start : {0, 2}) {
      const Vec2 run = rows[1][start + 2] - rows[1][start];
      const bool along_x = std::abs(run.x) > std::abs(run.y);
      for (int row = 0; row < stone_rows; ++row) {
        for (int column = start; column <= start + 2; ++column) {
          const Vec3 point = position(row, column);
          const float stain = masonry ? 1 : 1 + 0.16F * bulge(rows[row][column], layer, row);
          batch_.vertex(point, normal(row, masonry ? start + 1 : column), wall_uv(point, along_x),
                        half_bright(Vec3(wall_rows[row].shade * stain)));
        }
      }
      batch_.grid(wall_, 3, stone_rows);
    }

    std::vector<GroundVertex> shoulder;
    for (const int row : {stone_rows - 1, stone_rows}) {
      for (int column = 0; column < wall_columns; ++column) {
        GroundVertex& vertex = shoulder.emplace_back(ground_vertex(rows[row][column], layer + wall_rows[row].rise));
        if (row < stone_rows) vertex.normal = glm::normalize(vertex.normal + normal(row, column));
      }
    }
    tiles_.add_surface(batch_, cell_, tiles_at(first), shoulder, grid_indices(wall_columns, 2));

    std::vector<GroundVertex> cap;
    for (int i = first; i <= last; ++i) cap.push_back(ground_vertex(corner(i), layer + 1));
    cap.insert(cap.end(), shoulder.begin() + wall_columns, shoulder.end());
    if (count == 3) std::ranges::rotate(cap, cap.begin() + 1);  // Only the middle corner sees the whole outline.
    add_fan(first, cap);
  }

  Batch& batch_;
  const Ground& ground_;
  const Landform& land_;
  const GroundBuilder& tiles_;
  glm::ivec2 cell_;
  const MaterialRef& wall_;
  std::array<int, 4> layers_;
};

}  // namespace

MaterialRef wall_material(const art::Look& look) {
  const TextureRef texture = art::painting(look).texture;
  const Stage stage{.frames = {texture}, .color = doubled_vertex_color, .sunlit = true};
  return std::make_shared<Material>(Material{.name = texture->name, .shading = Stages{{stage}}});
}

Vec2 wall_uv(const Vec3& position, bool along_x) {
  return Vec2(along_x ? position.x : position.y, -position.z) / (tile_span * cell_size);
}

void add_cliff_shape(Batch& batch, const Ground& ground, const GroundBuilder& tiles, glm::ivec2 cell,
                     const MaterialRef& wall) {
  CliffCell(batch, ground, tiles, cell, wall).build();
}

std::vector<Vec3> edge_outline(const Ground& ground, glm::ivec2 from, glm::ivec2 to) {
  const Landform& land = ground.land;
  const bool rises = land.corner(from).layer() < land.corner(to).layer();
  const auto [low, high] = rises ? std::pair(from, to) : std::pair(to, from);
  std::vector<Vec3> outline{{land.terrain().to_world(low), land.height(low)}};
  for (int layer = land.corner(low).layer(); layer < land.corner(high).layer() && !is_smooth(land, from, to); ++layer) {
    for (int row = 0; row < std::ssize(wall_rows); ++row) {
      const Vec2 point = cross_edge(ground, high, low, layer, row).point;
      outline.emplace_back(land.terrain().to_world(point), layer_z(land, point, layer + wall_rows[row].rise));
    }
  }
  outline.emplace_back(land.terrain().to_world(high), land.height(high));
  if (!rises) std::ranges::reverse(outline);
  return outline;
}

}  // namespace orogen::wc3
