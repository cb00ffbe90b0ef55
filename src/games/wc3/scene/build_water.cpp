#include "games/wc3/scene/build_water.h"

#include "art/art.h"
#include "core/parallel.h"

namespace orogen::wc3 {
namespace {

// Empty if the data has none of them.
std::vector<TextureRef> water_frames(const WaterStyle& style, const Assets& assets, Report& report) {
  std::vector<TextureRef> frames(style.frame_count);
  const auto load = [&](size_t i) {
    if (auto texture = assets.texture(fmt::format("{}{:02}", style.texture, i), "water", report)) {
      frames[i] = make_texture(std::move(*texture));
    }
  };
  // With the first frame gone, one warning says enough.
  load(0);
  if (frames[0] || assets.contains(style.texture + "01.blp"))
    parallel_for(frames.size() - 1, [&](size_t i) { load(i + 1); });
  const auto found = std::ranges::find_if(frames, [](const TextureRef& frame) { return frame != nullptr; });
  if (found == frames.end()) return {};
  // A missing frame holds the one before it, as a frame of other art would flash.
  TextureRef last = *found;
  for (TextureRef& frame : frames) last = frame = frame ? frame : last;
  return frames;
}

MaterialRef water_material(const WaterStyle& style, std::vector<TextureRef> frames, const Vec4& tint) {
  const Vec3 color = mean_color(frames[0]->image) * style.color_at(infinity) * tint;
  Stage stage{.frames = std::move(frames),
              .frames_per_second = style.frames_per_second,
              .color = {ColorSource::Kind::vertex},
              .alpha = {AlphaSource::Kind::vertex},
              .blend = style.blend,
              .depth_write = false,
              .sunlit = style.lit};
  // The bands were chosen for a flat sheet. Water that is lit through looks right with less of their colour.
  const Liquid liquid{.keeps_own_look = style.is_abyss(),
                      .color = style.is_abyss() ? Vec3(0) : glm::mix(Liquid().color * Vec3(tint), color, 0.4F)};
  return std::make_shared<Material>(Material{.name = style.texture,
                                             .shading = Stages{{std::move(stage)}},
                                             .sort = sort_blended,
                                             .sides = Sides::both,
                                             .liquid = liquid});
}

// Two sheets of lace that drift apart and swell in turn.
MaterialRef foam_material() {
  Stages stages;
  for (const float turn : {0.0F, 0.5F}) {
    stages.stages.push_back(
        {.frames = {art::foam_texture()},
         .motions = {{.offset = Vec2(turn)},
                     {.kind = CoordMotion::Kind::scroll, .offset = {0.02F - 0.07F * turn, 0.013F}}},
         .alpha = {.kind = AlphaSource::Kind::vertex,
                   .wave = Wave{.base = 0.5F, .amplitude = 0.3F, .phase = turn, .frequency = 0.22F}},
         .blend = blend_alpha,
         .depth_write = false,
         .sunlit = true});
  }
  return std::make_shared<Material>(
      Material{.name = "built-in/foam", .shading = std::move(stages), .sort = sort_blended + 1, .depth_offset = true});
}

WaterArt make_water_art(const Ground& ground, const SceneArt& scene_art, Report& report) {
  const WaterStyle& style = ground.water();
  WaterArt water;
  if (!style.drawn) return water;
  std::vector<TextureRef> frames = water_frames(style, *scene_art.assets, report);
  water.repeat = cell_size * (frames.empty() ? 3.5F : style.cells_per_repeat);
  if (frames.empty()) {
    const bool is_fouled = ground.land.terrain().tileset == 'C';  // Felwood.
    frames = art::liquid_frames(is_fouled ? LiquidKind::slime : LiquidKind::water, style.frame_count);
  }
  water.material = water_material(style, std::move(frames), to_color(scene_art.water_tint));
  if (!style.has_shore || style.is_abyss()) return water;
  water.foam = foam_material();
  for (size_t shape = 0; shape < water.shore_models.size(); ++shape) {
    for (const std::string& path : style.shore_models[shape]) {
      const ModelRef model = scene_art.models.model(path, {}, report);
      if (model && !model->parts.empty()) water.shore_models[shape].push_back(model);
    }
  }
  return water;
}

}  // namespace

const WaterArt& WaterBuilder::art() const {
  if (art_ == nullptr) art_ = &scene_art_.water.get(0, [&] { return make_water_art(ground_, scene_art_, report_); });
  return *art_;
}

float WaterBuilder::level_depth(glm::ivec2 corner) const { return ground_.water_height(corner) - land_.height(corner); }

void WaterBuilder::add_vertex(Batch& batch, const Vec3& position, float depth) const {
  const Vec2 uv = Vec2(position.x, -position.y) / art().repeat;
  // Past the map's edge there may be no bed to show through.
  Vec4 color = ground_.water().color_at(depth) * tint_;
  color.a = glm::mix(color.a, 1.0F, smoothstep(600, 1200, depth));
  batch.vertex(position, {0, 0, 1}, uv, to_rgba(color));
  batch.mesh.depths.push_back(depth);
}

void WaterBuilder::add_cell(Batch& batch, glm::ivec2 cell) const {
  if (!land_.has_water(cell) || !material()) return;
  if (std::ranges::all_of(cell_corners, [&](glm::ivec2 step) { return level_depth(cell + step) <= 0; })) return;
  batch.shared_quad(material(), cell, [&](glm::ivec2 at) {
    add_vertex(batch, {land_.terrain().to_world(at), ground_.water_height(at)}, level_depth(at));
  });
}

// In cells, and negative on land.
float WaterBuilder::distance_from_land(glm::ivec2 corner) const {
  const float depth = level_depth(corner);
  float distance = 1.5F;
  for_each_point(glm::max(corner - 1, 0), glm::min(corner + 2, {land_.cells().width + 1, land_.cells().height + 1}),
                 [&](glm::ivec2 other) {
                   const float other_depth = ground_.water_height(corner) - land_.height(other);
                   if ((other_depth > 0) == (depth > 0)) return;
                   const bool is_cliff = land_.corner(other).layer() != land_.corner(corner).layer();
                   const float share = is_cliff ? (depth > 0 ? 0.36F : 0.64F) : depth / (depth - other_depth);
                   distance = std::min(distance, share * glm::length(Vec2(other - corner)));
                 });
  return depth > 0 ? distance : -distance;
}

bool WaterBuilder::add_shore_model(Batch& batch, glm::ivec2 cell) const {
  Vec2 to_land(0);
  int dry = 0;
  for (const glm::ivec2 step : cell_corners) {
    if (level_depth(cell + step) > 0) continue;
    ++dry;
    to_land += Vec2(step) - 0.5F;
  }
  if (to_land == Vec2(0)) return false;
  // A straight piece has land on its -X side, an outer corner at (-X, +Y), and an inner corner water there.
  const size_t shape = dry == 2 ? 0 : dry == 1 ? 1 : 2;
  const std::vector<ModelRef>& models = art().shore_models[shape];
  if (models.empty()) return false;
  const Vec2 made_for = glm::normalize(std::array{Vec2(-1, 0), Vec2(-1, 1), Vec2(1, -1)}[shape]);
  const Vec2 way = glm::normalize(to_land);
  const glm::mat2 turn =
      glm::mat2(way.x, way.y, -way.y, way.x) * glm::mat2(made_for.x, -made_for.y, made_for.y, made_for.x);
  const Vec3 middle(land_.terrain().to_world(Vec2(cell) + 0.5F), ground_.water_height(cell));
  batch.add(*models[hash(cell.x, cell.y) % models.size()], [&](Vec3& position, Vec3& normal) {
    position = middle + Vec3(turn * Vec2(position), position.z);
    normal = {turn * Vec2(normal), normal.z};
  });
  return true;
}

void WaterBuilder::add_shore(Batch& batch, glm::ivec2 cell) const {
  if (!land_.has_water(cell) || !art().foam) return;
  const auto wet = std::ranges::count_if(cell_corners, [&](glm::ivec2 step) { return level_depth(cell + step) > 0; });
  if (wet == 0 || add_shore_model(batch, cell)) return;
  constexpr float width = 0.5F;  // Cells.
  Vec4 distances;
  for (int i = 0; i < 4; ++i) distances[i] = distance_from_land(cell + cell_corners[i]);
  if (std::min({distances.x, distances.y, distances.z, distances.w}) > width) return;
  constexpr int steps = 3;
  for_each_point({0, 0}, glm::ivec2(steps + 1), [&](glm::ivec2 step) {
    const Vec2 t = Vec2(step) / float{steps};
    const Vec2 point = Vec2(cell) + t;
    const float distance =
        glm::mix(glm::mix(distances[0], distances[1], t.x), glm::mix(distances[3], distances[2], t.x), t.y);
    const float level = land_.bilinear(point, [&](glm::ivec2 at) { return ground_.water_height(at); });
    batch.vertex({land_.terrain().to_world(point), level + 1}, {0, 0, 1}, point / 2.5F,
                 to_rgba({1, 1, 1, smoothstep(width, 0, distance)}));
  });
  batch.grid(art().foam, steps + 1, steps + 1);
}

}  // namespace orogen::wc3
