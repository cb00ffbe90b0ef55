#include "view/map_view.h"

#include "render/labels.h"
#include "scene/pick.h"

namespace orogen {
namespace {

constexpr int largest_piece = 2560;  // Pixels a side; larger pictures are drawn in pieces, in flat memory.
constexpr auto upload_budget = std::chrono::microseconds(1500);  // One more step may start just before it ends.

}  // namespace

void MapView::show(const OpenMap& open) {
  if (open.map == open_.map) return;
  show(open, scene_ ? open.map->scene_after(*scene_, report_) : open.map->scene(report_));
}

void MapView::show(OpenMap open, SceneRef scene) {
  const bool goes_on = streamer_ && streamer_->update(scene);
  open_ = std::move(open);
  scene_ = std::move(scene);
  if (goes_on) {
    // A tile that is on the screen stays there, without waiting for its turn to be uploaded.
    if (scene_->info().streaming_tile_size > 0) ready_ = streamer_->regions();
    return;
  }
  ready_.clear();
  streamer_ = std::make_unique<Streamer>(scene_, report_);
  loading_ = true;
  warm_up_start_.reset();
  const float unit = water::unit_of(scene_->info());
  const auto keeps_own_material = [this, unit](const Vec3& point) {
    const auto hits = pick_all(streamer_->regions(), {point + Vec3(0, 0, 8 * unit)},
                               {.range = 16 * unit, .props = false, .both_sides = true});
    const auto is_own = [&](const Hit& hit) {
      return hit.part->material->liquid && !renderer_.draws_as_water(hit.part->material, settings.render.water);
    };
    return std::ranges::any_of(hits, is_own);
  };
  water_.reset({unit, [this](const Vec3& point) { return probe_below(point); }, keeps_own_material}, seconds);
}

Probe MapView::probe_below(const Vec3& point) const {
  if (open_.map) return open_.map->probe(Vec2(point), point.z, report_);
  Probe probe;
  for (const Hit& hit : pick_all(streamer_->regions(), {{Vec2(point), scene().bounds.max.z + 1}}, {.props = false})) {
    const auto& liquid = hit.part->material->liquid;
    if (liquid) probe.liquid = {liquid->kind, hit.position.z};
    if (liquid) continue;
    probe.height = hit.position.z;
    break;
  }
  return probe;
}

water::Simulation& MapView::water() {
  water_.sprays = settings.render.water.quality > 1;
  water_.advance_to(seconds);
  return water_;
}

void MapView::aim(const ViewOptions& options) {
  const Camera usual = scene().default_camera;
  if (options.top) {
    camera = top_camera(scene().bounds, scene().north_yaw, aspect());
    return;
  }
  camera = usual;
  camera.yaw = static_cast<float>(options.yaw.value_or(usual.yaw));
  camera.pitch = static_cast<float>(options.pitch.value_or(usual.pitch));
  camera.fov = static_cast<float>(options.fov.value_or(usual.fov));
  if (options.eye) {
    camera.eye = DVec3((*options.eye)[0], (*options.eye)[1], (*options.eye)[2]);
  } else if (scene().daylight && usual.eye.z > scene().bounds.max.z && usual.pitch > 5) {
    // An overview that is turned keeps looking at the same place.
    const float distance = (scene().bounds.centre().z - usual.eye.z) / usual.forward().z;
    camera.eye += (usual.forward() - camera.forward()) * distance;
  }
}

Frame MapView::frame_of(std::span<const RegionRef> regions) {
  Frame frame{&scene(), regions, streamer_->horizon(), camera, seconds, size};
  frame.simulation = &water();
  frame.overlay = overlays_.find(settings.render.overlay, open_.map, scene(), camera.eye, report_);
  frame.reach = fog_reach();
  if (open_.map) {
    const GridFrame grid = open_.map->frame();
    frame.grid = Vec4(grid.origin, 1.0 / (glm::abs(grid.east) + glm::abs(grid.north)));
  }
  return frame;
}

std::optional<LiquidLevel> MapView::liquid_at_eye() const {
  if (!settings.render.water.enabled || camera.ortho_width > 0) return std::nullopt;
  const std::optional<LiquidLevel> liquid = probe_below(camera.eye).liquid;
  return liquid && liquid->height > camera.eye.z ? liquid : std::nullopt;
}

bool MapView::sees_past_its_tiles() const { return camera.ortho_width > 0 && scene().streaming_tile_size > 0; }

std::span<const RegionRef> MapView::settled_regions() {
  streamer_->follow(camera.eye, settings.streaming);
  streamer_->settle();
  return streamer_->regions();
}

std::vector<glm::ivec4> MapView::pieces() const {
  int side = std::min(largest_piece, renderer_.largest_piece());
  if (sees_past_its_tiles())  // Each piece then needs at most 4x4 tiles.
    side = floor_within(3 * scene().streaming_tile_size / camera.ortho_width * static_cast<float>(size.x), 1, side);
  std::vector<glm::ivec4> all;
  for (int y = 0; y < size.y; y += side) {
    for (int x = 0; x < size.x; x += side)
      all.emplace_back(x, y, std::min(side, size.x - x), std::min(side, size.y - y));
  }
  return all;
}

void MapView::draw_piece(const glm::ivec4& piece) {
  if (sees_past_its_tiles()) {
    Box area;
    for (const glm::ivec2 corner : {glm::ivec2(piece), glm::ivec2(piece.x + piece.z, piece.y + piece.w)})
      area.add(ray_through(camera, aspect(), (Vec2(corner) / Vec2(size) * 2.0F - 1.0F) * Vec2(1, -1)).origin);
    streamer_->cover(area, settings.streaming);
  } else {
    streamer_->follow(camera.eye, settings.streaming);
  }
  streamer_->settle();
  renderer_.drop_unused();
  Frame frame = frame_of(streamer_->regions());
  frame.piece = piece;
  frame.submerged = liquid_at_eye();
  renderer_.draw(frame, settings.render);
}

void MapView::warn_if_out_of_sight() const {
  if (camera.ortho_width > 0) return;
  const SceneInfo& info = scene();
  const float distance = info.bounds.distance_to(camera.eye);
  const DrawCounts& drawn = renderer_.stats().drawn;
  const bool is_fogged = info.daylight && settings.render.fog && info.daylight->fog_eye_height == 0 &&
                         distance_to_ground() > 0.9F * info.daylight->fog_end * fog_reach();
  if (!is_fogged && (drawn.regions > 0 || distance == 0)) return;
  const Vec3& eye = info.default_camera.eye;
  warn(report_, "out_of_sight",
       "the camera is {:.6g} units from the ground, {}; the map's own view is from {:.6g},{:.6g},{:.6g}",
       distance_to_ground(), is_fogged ? "which the fog hides (r_fog 0 lifts it)" : "and none of it is in view", eye.x,
       eye.y, eye.z);
}

// To the nearest box of what is loaded. A streamed scene's own bounds are much taller than its land.
float MapView::distance_to_ground() const {
  float nearest = infinity;
  for (const RegionRef& region : streamer_->regions()) {
    for (const Instance& instance : region->instances) {
      if (instance.role != Role::ground || instance.model->bounds.empty()) continue;
      nearest = std::min(nearest, world_bounds(instance.model->bounds, instance.transform).distance_to(camera.eye));
    }
  }
  return nearest < infinity ? nearest : scene().bounds.distance_to(camera.eye);
}

// A streamed scene's fog is made for one tile each way.
float MapView::fog_reach() const {
  return scene().streaming_tile_size > 0 ? static_cast<float>(std::max(settings.streaming.radius, 1)) : 1;
}

Image MapView::picture() {
  const std::vector<glm::ivec4> all = pieces();
  Image picture;
  if (all.size() > 1) picture = Image(size.x, size.y);
  for (size_t i = 0; i < all.size(); ++i) {
    draw_piece(all[i]);
    if (all.size() == 1) {
      picture = renderer_.read();
    } else {
      paste(picture, renderer_.read(), all[i].x, all[i].y);
      report_.progress("Drawing", static_cast<double>(i + 1) / static_cast<double>(all.size()));
    }
  }
  warn_if_out_of_sight();
  if (settings.render.labels) draw_labels(picture, lay_out_labels(scene().places, camera, size));
  return picture;
}

void MapView::draw_unseen() {
  for (const glm::ivec4& piece : pieces()) draw_piece(piece);
  renderer_.finish();
}

bool MapView::warm_up(std::chrono::milliseconds slice, std::chrono::milliseconds limit) {
  const auto now = std::chrono::steady_clock::now();
  streamer_->follow(camera.eye, settings.streaming);
  streamer_->poll();
  if (!streamer_->settled()) {
    std::this_thread::sleep_for(slice / 8);
    return false;
  }
  warm_up_start_ = warm_up_start_.value_or(now);
  if (renderer_.warm_up(frame_of(streamer_->regions()), settings.render, now + slice)) {
    ready_ = streamer_->regions();
    return true;
  }
  if (now - *warm_up_start_ < limit) return false;
  warn(report_, "slow_warm_up", "{}: shaders were not ready after {} ms; the rest compile when first seen",
       scene().name, limit.count());
  return true;
}

void MapView::draw_live() {
  const auto start = std::chrono::steady_clock::now();
  streamer_->follow(camera.eye, settings.streaming);
  scene().streaming_tile_size > 0 ? streamer_->poll() : streamer_->settle();
  next_ready_.clear();
  for (const RegionRef& region : streamer_->regions()) {
    if (scene().streaming_tile_size == 0 || std::ranges::find(ready_, region) != ready_.end() ||
        renderer_.prepare(frame_of(ready_), settings.render, *region, start + upload_budget))
      next_ready_.push_back(region);
  }
  if (ready_ != next_ready_) {
    ready_.swap(next_ready_);
    next_ready_.clear();
    renderer_.drop_unused();
  }
  loading_ = !streamer_->settled() || ready_.size() < streamer_->regions().size();
  streaming_time_ = std::chrono::steady_clock::now() - start;
  Frame frame = frame_of(ready_);
  frame.size = glm::max(glm::ivec2(Vec2(size) * settings.render_scale), 1);
  frame.still = false;
  frame.submerged = liquid_at_eye();
  renderer_.draw(frame, settings.render);
}

Value MapView::statistics() const {
  const FrameStats& stats = renderer_.stats();
  const auto& chunks = stats.drawn.chunks;
  return Value::object({{"tiles", stats.drawn.regions},
                        {"tiles_loaded", streamer_->regions().size()},
                        {"tiles_cached", streamer_->cached()},
                        {"chunks", chunks[0] + chunks[1] + chunks[2]},
                        {"chunks_near", chunks[0]},
                        {"chunks_middle", chunks[1]},
                        {"chunks_far", chunks[2]},
                        {"parts", stats.drawn.parts},
                        {"props", stats.drawn.props},
                        {"triangles", stats.drawn.triangles},
                        {"draw_calls", stats.calls},
                        {"programs", stats.programs}});
}

}  // namespace orogen
