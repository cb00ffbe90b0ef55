#include "games/wc3/scene/build_ground.h"

#include "art/art.h"
#include "games/wc3/scene/fringes.h"
#include "games/wc3/scene/kerbs.h"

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

Vec2 uv_of(const Dress& dress, int mask, int variation, glm::ivec2 cell, Vec2 local) {
  if (dress.kind == Dress::Kind::fringed) {
    // A fringe finds its cell from the coordinates. Floats still resolve this step 4,000 cells out.
    const float inset = mask == full_mask ? 0 : 1.0F / 2048;
    return tile_uv(Vec2(cell) + glm::clamp(local, inset, 1 - inset));
  }
  const glm::ivec2 piece =
      dress.kind == Dress::Kind::kerbed ? kerb_piece(mask, cell) : atlas_piece(*dress.texture, mask, variation);
  return atlas_uv(*dress.texture, piece.x, piece.y, {local.x, 1 - local.y});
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

int GroundBuilder::order_of(uint8_t tile) const {
  std::optional<int>& order = orders_[tile];
  if (!order) order = art_.order_of(ground_.legend->drawn(tile), tile, report_);
  return *order;
}

void GroundBuilder::add_vertex(Batch& batch, const TileLayer& layer, const GroundVertex& vertex) const {
  const Tile& drawn = ground_.legend->drawn(layer.tile);
  const Dress& dress = this->dress(layer.tile, layer.mask != full_mask);
  const bool is_built_in = dress.kind != Dress::Kind::game_atlas;
  const Vec2 point = Vec2(layer.cell) + vertex.local;
  const Crag crag = is_built_in && drawn.look.pattern == art::Pattern::rock ? crag_at(point, vertex.z) : Crag();
  // Snow shows any tint as dirt.
  const float tinting = !is_built_in ? 0 : drawn.kind == SurfaceClass::snow ? 0.3F : 1;
  const Vec3 tint = ground_.land.bilinear(point, [&](glm::ivec2 at) { return look_at(at).tint; });
  Rgba color = half_bright(glm::mix(Vec3(1), tint, tinting) * crag.tint * vertex.shade);
  if (dress.kind == Dress::Kind::fringed) color.a = fringe_corners(layer.mask);
  const int variation = ground_.land.corner(glm::clamp(layer.cell, {0, 0}, ground_.land.size())).variation();
  batch.vertex({ground_.land.terrain().to_world(point), vertex.z}, glm::normalize(vertex.normal + crag.lean),
               uv_of(dress, layer.mask, variation, layer.cell, vertex.local), color);
}

void GroundBuilder::add_cell(Batch& batch, glm::ivec2 cell) const {
  // Worked out once for all layers, and not at all where a neighbour's vertex serves.
  std::array<std::optional<GroundVertex>, 4> corners;
  const auto corner_at = [&](glm::ivec2 at) -> const GroundVertex& {
    const glm::ivec2 step = at - cell;
    std::optional<GroundVertex>& corner = corners[2 * step.y + step.x];
    if (!corner) corner = GroundVertex{step, ground_.land.height(at), ground_.land.normal(at)};
    return *corner;
  };
  const auto order = [&](uint8_t tile) { return order_of(tile); };
  for_each_tile_layer(tiles_of(cell), order, [&](uint8_t tile, int mask) {
    const Dress& dress = this->dress(tile, mask != full_mask);
    const auto add_corner = [&](glm::ivec2 at) { add_vertex(batch, {cell, tile, mask}, corner_at(at)); };
    // Only there do the coordinates run on from one cell to the next.
    if (dress.kind == Dress::Kind::fringed && mask == full_mask) {
      batch.shared_quad(dress.material, cell, add_corner);
      return;
    }
    for (const glm::ivec2 step : cell_corners) add_corner(cell + step);
    batch.quad(dress.material);
  });
}

void GroundBuilder::add_surface(Batch& batch, glm::ivec2 cell, const CellTiles& tiles,
                                std::span<const GroundVertex> vertices, std::span<const uint32_t> indices) const {
  const auto order = [&](uint8_t tile) { return order_of(tile); };
  for_each_tile_layer(tiles, order, [&](uint8_t tile, int mask) {
    batch.triangles(dress(tile, mask != full_mask).material, batch.vertex_count(), indices);
    for (const GroundVertex& vertex : vertices) add_vertex(batch, {cell, tile, mask}, vertex);
  });
}

}  // namespace orogen::wc3
