#include "games/wc3/scene/build_ground.h"

#include "art/art.h"

namespace orogen::wc3 {
namespace {

// Calls draw(tile, mask) for each tile of a cell, from the lowest up.
template <class Order, class Function>
void for_each_tile_layer(const GroundBuilder::CellTiles& tiles, const Order& order_of, const Function& draw) {
  GroundBuilder::CellTiles sorted = tiles;
  std::ranges::sort(sorted, {}, order_of);
  draw(sorted[0], full_mask);
  for (size_t i = 1; i < 4; ++i) {
    if (sorted[i] == sorted[i - 1]) continue;
    int mask = 0;
    for (size_t corner = 0; corner < 4; ++corner) mask += tiles[corner] == sorted[i] ? corner_masks[corner] : 0;
    draw(sorted[i], mask);
  }
}

// Built-in rock is lit as if it were broken, and shows its beds, so that a mountain does not look like a smooth heap.
struct Crag {
  Vec3 lean{0};
  Vec3 tint{1};
};

Crag crag_at(Vec2 point, float z) {
  const float bed = value_noise({0, z / 110 + 1.5F * value_noise(point / 9.0F, 3)}, 4);
  return {Vec3(value_noise(point, 1), value_noise(point, 2), 0) * 0.3F, 0.95F + bed * Vec3(0.15F, 0.125F, 0.09F)};
}

// A corner at the foot of one cliff and the top of another takes the upper tile.
uint8_t corner_tile(const Ground& ground, glm::ivec2 at) {
  const Landform& land = ground.land;
  const Corner& corner = land.corner(at);
  uint8_t tile = corner.blight()                              ? Legend::blight_place
                 : corner.tile() < std::ssize(ground.tiles()) ? corner.tile()
                                                              : 0;
  bool is_top = false;
  for_each_point(at - 1, at + 1, [&](glm::ivec2 cell) {
    if (!land.has_cell(cell) || land.is_ground(cell)) return;
    const bool is_high = corner.layer() > std::ranges::min(land.layers(cell));
    if (is_high || !is_top) tile = listed(ground.legend->cliff_places, land.cliff_index(cell))[is_high ? 1 : 0];
    is_top = is_top || is_high;
  });
  return tile;
}

// Slow changes of colour hide the art's repeats. Hollows and wet shores are darker, and crests lighter.
Vec3 corner_tint(const Ground& ground, glm::ivec2 at) {
  const Landform& land = ground.land;
  const auto height_near = [&](glm::ivec2 step) { return land.height(glm::clamp(at + step, {0, 0}, land.size())); };
  float prominence = 0;
  for (const glm::ivec2 step : {glm::ivec2(1, 1), {1, -1}, {look_reach, 0}, {0, look_reach}}) {
    const float around = height_near(step) + height_near(-step);
    prominence += (2 * land.height(at) - around) / (glm::length(Vec2(step)) * cell_size);
  }
  const float wetness = land.corner(at).has_water() ? smoothstep(-24, 8, ground.depth(at)) : 0;
  const float light = (1 + std::clamp(0.09F * prominence, -0.2F, 0.1F)) * (1 - 0.14F * wetness);
  const float patch = 0.97F + 0.06F * hash01(at.x, at.y);
  return art::ground_variation(Vec2(at) * (cell_size / units_per_metre)) * light * patch;
}

}  // namespace

GroundBuilder::GroundBuilder(const Ground& ground, const SceneArt& art, glm::ivec2 first, glm::ivec2 end,
                             Report& report)
    : ground_(ground),
      art_(art),
      report_(report),
      first_(glm::clamp(first, {0, 0}, ground.land.size())),
      last_(glm::clamp(end, first_, ground.land.size())) {
  for_each_point(first_, last_ + 1,
                 [&](glm::ivec2 at) { looks_.push_back({corner_tile(ground, at), corner_tint(ground, at)}); });
}

const GroundBuilder::CornerLook& GroundBuilder::look_at(glm::ivec2 corner) const {
  const glm::ivec2 local = glm::clamp(corner, first_, last_) - first_;
  return looks_[local.y * (last_.x - first_.x + 1) + local.x];
}

const Dress& GroundBuilder::dress(uint8_t tile, bool overlay) const {
  const Dress*& dress = dresses_[tile][overlay ? 1 : 0];
  if (dress == nullptr) dress = &art_.dress(ground_.legend->drawn(tile), tile, overlay, report_);
  return *dress;
}

GroundBuilder::CellTiles GroundBuilder::tiles_of(glm::ivec2 cell) const {
  CellTiles tiles{};
  for (size_t i = 0; i < 4; ++i) tiles[i] = look_at(cell + cell_corners[i]).tile;
  return tiles;
}

void GroundBuilder::add_cell(Batch& batch, glm::ivec2 cell) const {
  std::array<GroundVertex, 4> vertices;
  for (size_t i = 0; i < 4; ++i) {
    const glm::ivec2 at = cell + cell_corners[i];
    vertices[i] = {cell_corners[i], ground_.land.height(at), ground_.land.normal(at)};
  }
  add_surface(batch, cell, tiles_of(cell), vertices, std::array<uint32_t, 6>{0, 1, 2, 0, 2, 3});
}

void GroundBuilder::add_surface(Batch& batch, glm::ivec2 cell, const CellTiles& tiles,
                                std::span<const GroundVertex> vertices, std::span<const uint32_t> indices) const {
  const W3eHeader& terrain = ground_.land.terrain();
  const int variation = ground_.land.corner(glm::clamp(cell, {0, 0}, ground_.land.size())).variation();
  const auto order_of = [&](uint8_t tile) {
    std::optional<int>& order = orders_[tile];
    if (!order) order = art_.order_of(ground_.legend->drawn(tile), tile, report_);
    return *order;
  };
  for_each_tile_layer(tiles, order_of, [&](uint8_t tile, int mask) {
    const Dress& dress = this->dress(tile, mask != full_mask);
    const Tile& drawn = ground_.legend->drawn(tile);
    const glm::ivec2 piece = dress.atlas.choose(mask, variation, cell);
    // Snow shows any tint as dirt.
    const float tinting = !dress.atlas.is_built_in() ? 0 : drawn.kind == SurfaceClass::snow ? 0.3F : 1;
    const bool is_craggy = dress.atlas.is_built_in() && drawn.look.pattern == art::Pattern::rock;
    batch.triangles(dress.material, batch.vertex_count(), indices);
    for (const GroundVertex& vertex : vertices) {
      const Vec2 point = Vec2(cell) + vertex.local;
      const Vec3 tint = ground_.land.bilinear(point, [&](glm::ivec2 at) { return look_at(at).tint; });
      const Crag crag = is_craggy ? crag_at(point, vertex.z) : Crag();
      batch.vertex({terrain.to_world(point), vertex.z}, glm::normalize(vertex.normal + crag.lean),
                   atlas_uv(*dress.atlas.texture(), piece.x, piece.y, {vertex.local.x, 1 - vertex.local.y}),
                   half_bright(glm::mix(Vec3(1), tint, tinting) * crag.tint * vertex.shade));
    }
  });
}

}  // namespace orogen::wc3
