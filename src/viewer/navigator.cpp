#include "viewer/navigator.h"

#include "scene/pick.h"

namespace orogen::viewer {
namespace {

// In Quake units, which are scaled to each world's own.
constexpr float walking_speed = 240;
constexpr float swimming_speed = 150;
constexpr float jumping_speed = 270;
constexpr float falling_rate = 800;
constexpr float step_height = 20;
constexpr float body_radius = 14;
constexpr float floating_depth = 42;  // Of the feet, which leaves the eyes above the water.
constexpr float slow_share = 0.35F;

}  // namespace

void Navigator::reset() {
  view_.aim({});
  view_.water().remove_actor(0);
  destination_.reset();
  walking_ = false;
  place_ = -1;
}

float Navigator::height_over_ground() const {
  const Vec3 eye = view_.camera.eye;
  const auto ground = view_.probe_below(eye).height;
  return ground ? std::abs(eye.z - static_cast<float>(*ground)) : view_.scene().bounds.distance_to(eye);
}

// Outdoors the ground passes at the same pace from any height.
float Navigator::flying_speed() const {
  if (is_top()) return view_.camera.ortho_width * 0.5F;
  return std::max(480 * unit(), view_.scene().daylight ? height_over_ground() : 0);
}

bool Navigator::step(const Steering& steering, float seconds) {
  Camera& camera = view_.camera;
  if (steering.way != Vec3(0)) destination_.reset();
  if (destination_) {
    camera.eye = glm::mix(*destination_, camera.eye, std::exp(-14 * seconds));
    if (glm::distance(camera.eye, *destination_) < 2 * unit()) camera.eye = *std::exchange(destination_, std::nullopt);
    return true;
  }
  if (walking_ && !is_top()) return walk(steering, seconds);
  if (steering.way == Vec3(0)) return false;
  const Vec3 way = (is_top() ? camera.up() : camera.forward()) * steering.way.x + camera.left() * steering.way.y +
                   Vec3(0, 0, is_top() ? 0 : steering.way.z);
  camera.eye += normalize_or(way, Vec3(0)) *
                (flying_speed() * view_.settings.fly_speed * (steering.slow ? slow_share : 1) * seconds);
  return false;
}

// What is left of a motion after walls have turned it aside.
Vec3 Navigator::slide(const Vec3& from, Vec3 motion) const {
  for (int wall = 0; wall < 3 && motion != Vec3(0); ++wall) {
    const auto hit = pick(
        view_.live_regions(), {from, glm::normalize(motion)},
        {.range = glm::length(motion) + body_radius * unit(), .entities = false, .props = false, .solid_only = true});
    if (!hit) return motion;
    motion -= hit->normal * glm::dot(motion, hit->normal) * 1.001F;
  }
  return Vec3(0);
}

bool Navigator::walk(const Steering& steering, float seconds) {
  Camera& camera = view_.camera;
  const Vec3 to_eye(0, 0, water::eye_height * unit());
  const Vec3 to_knee(0, 0, step_height * unit());
  const Vec3 start = camera.eye - to_eye;
  const Probe here = view_.probe_below(start + to_knee);
  const float afloat = here.liquid ? static_cast<float>(here.liquid->height) - floating_depth * unit() : -infinity;
  swimming_ = start.z <= afloat + unit();

  const Vec3 ahead = swimming_ && camera.pitch > 20 ? camera.forward() : glm::cross(camera.left(), Vec3(0, 0, 1));
  const Vec3 way = normalize_or(
      ahead * steering.way.x + camera.left() * steering.way.y + Vec3(0, 0, swimming_ ? steering.way.z : 0), Vec3(0));
  const float speed = (swimming_ ? swimming_speed : walking_speed) * unit() * (steering.slow ? slow_share : 1);
  // Outdoors any slope may be climbed, since the ground has no underside to get lost in.
  const bool outdoors = view_.scene().daylight.has_value();
  Vec3 feet = start + (outdoors ? way * speed * seconds : slide(start + to_knee, way * speed * seconds));
  const auto ground_under = [&](const Vec3& at) {
    // What lies underfoot comes first, so that one can walk under a bridge.
    const auto below = view_.probe_below({Vec2(at), std::max(at.z, start.z) + to_knee.z}).height;
    return below || !outdoors ? below : view_.probe_below({Vec2(at), 1e9F}).height;
  };
  if (!ground_under(feet)) feet = start;  // The map's edge, or a hole.
  const auto ground = static_cast<float>(ground_under(feet).value_or(feet.z));

  const bool standing = feet.z - ground <= step_height * unit() && rising_speed_ <= 0 && !swimming_;
  if (swimming_) {
    rising_speed_ *= std::exp(-6 * seconds);
    if (steering.way.z > 0 && feet.z >= afloat - unit()) rising_speed_ = jumping_speed * unit();
    feet.z = std::min(feet.z, afloat);
  } else {
    rising_speed_ =
        standing ? (steering.way.z > 0 ? jumping_speed * unit() : 0) : rising_speed_ - falling_rate * unit() * seconds;
  }
  feet.z = std::max(standing && rising_speed_ == 0 ? ground : feet.z + rising_speed_ * seconds, ground);
  if (feet.z == ground) rising_speed_ = 0;
  camera.eye = feet + to_eye;
  view_.water().carry_own_body(feet, camera.yaw, seconds);
  return glm::distance(feet, start) > 0.01F * unit();
}

void Navigator::turn(Vec2 pixels) {
  Camera& camera = view_.camera;
  if (is_top()) {
    camera.eye +=
        (camera.left() * pixels.x + camera.up() * pixels.y) * (camera.ortho_width / static_cast<float>(view_.size.x));
    return;
  }
  const Vec2 degrees = pixels * (0.18F * view_.settings.mouse_sensitivity);
  camera.yaw = std::remainder(camera.yaw - degrees.x, 360.0F);
  camera.pitch = std::clamp(camera.pitch + degrees.y, -89.0F, 89.0F);
}

void Navigator::orbit(Vec2 pixels) {
  if (is_top() || walking_) return turn(pixels);
  Camera& camera = view_.camera;
  const auto hit =
      pick(view_.live_regions(), ray_through(camera, view_.aspect(), Vec2(0)), {.props = false, .solid_only = true});
  const float distance = hit ? hit->distance : 2 * height_over_ground();
  const Vec3 pivot = camera.eye + camera.forward() * distance;
  turn(pixels);
  // Outdoors, an eye lower than the pivot would soon be in the ground.
  if (view_.scene().daylight && hit) camera.pitch = std::max(camera.pitch, 3.0F);
  camera.eye = pivot - camera.forward() * distance;
  destination_.reset();
}

void Navigator::pan(Vec2 pixels) {
  if (is_top()) return turn(pixels);
  Camera& camera = view_.camera;
  const Vec3 ahead = glm::cross(camera.left(), Vec3(0, 0, 1));
  camera.eye +=
      (camera.left() * pixels.x + ahead * pixels.y * 1.5F) * (1.8F * flying_speed() / static_cast<float>(view_.size.x));
}

void Navigator::look_at(const Vec3& point, float width) {
  Camera& camera = view_.camera;
  walking_ = false;
  if (is_top()) {
    camera.ortho_width = width;
    destination_ = Vec3(Vec2(point), camera.eye.z);
    return;
  }
  if (view_.scene().daylight) camera.pitch = std::max(camera.pitch, 40.0F);
  destination_ = point - camera.forward() * (width / 2 / std::tan(glm::radians(camera.fov) / 2));
}

void Navigator::zoom(float notches) {
  Camera& camera = view_.camera;
  if (is_top()) {
    camera.ortho_width = std::clamp(camera.ortho_width * std::pow(0.8F, notches), 64 * unit(), 1e8F);
  } else if (!walking_) {
    destination_.reset();
    camera.eye += camera.forward() * (notches * flying_speed() * 0.2F);
  }
}

void Navigator::leave_top() {
  if (is_top()) view_.camera = before_top_;
}

void Navigator::go_to(const Vec3& ground) {
  const bool was_top = is_top();
  leave_top();
  const float eye_height = water::eye_height * unit();
  const float height =
      walking_ || !view_.scene().daylight ? eye_height : std::clamp(height_over_ground(), eye_height, 14 * eye_height);
  destination_ = ground + Vec3(0, 0, height);
  if (was_top) view_.camera.eye = *destination_;
}

void Navigator::visit(const Place& place) {
  leave_top();
  destination_.reset();
  Camera& camera = view_.camera;
  const bool from_above = view_.scene().daylight && !walking_;
  camera.yaw = place.yaw;
  camera.pitch = from_above ? 35 : 0;
  const float distance = std::max(1200 * unit(), glm::length(Vec2(view_.scene().bounds.size())) / 20);
  camera.eye = place.position + (from_above ? -camera.forward() * distance : Vec3(0, 0, water::eye_height * unit()));
}

void Navigator::visit_next(int steps) {
  const std::vector<Place>& places = view_.scene().places;
  if (places.empty()) return;
  const auto count = static_cast<int>(places.size());
  place_ = ((place_ < 0 && steps < 0 ? 0 : place_) + steps + count) % count;
  visit(places[place_]);
}

void Navigator::toggle_walking() {
  leave_top();
  walking_ = !walking_;
  rising_speed_ = 0;
  view_.water().remove_actor(0);
  if (!walking_ || !view_.scene().daylight) return;
  // From the air, start on the ground that is in the middle of the view.
  const auto hit = pick(view_.live_regions(), ray_through(view_.camera, view_.aspect(), Vec2(0)),
                        {.props = false, .solid_only = true});
  Vec3 spot = hit && height_over_ground() > 200 * unit() ? hit->position : view_.camera.eye;
  if (!view_.probe_below({Vec2(spot), 1e9F}).height) spot = view_.scene().bounds.centre();
  const Probe ground = view_.probe_below({Vec2(spot), 1e9F});
  spot.z = static_cast<float>(ground.height.value_or(spot.z));
  if (ground.liquid) spot.z = std::max(spot.z, static_cast<float>(ground.liquid->height) - floating_depth * unit());
  view_.camera.eye = spot + Vec3(0, 0, water::eye_height * unit());
  view_.camera.pitch = 5;
}

void Navigator::toggle_top() {
  destination_.reset();
  if (is_top()) {
    leave_top();
    return;
  }
  before_top_ = view_.camera;
  view_.aim({.top = true});
  // A streamed world shows the tiles around the camera.
  if (const float tile = view_.scene().streaming_tile_size; tile > 0) {
    view_.camera.ortho_width =
        std::min(view_.camera.ortho_width, tile * static_cast<float>(2 * view_.settings.streaming.radius + 1));
    view_.camera.eye = {Vec2(before_top_.eye), view_.camera.eye.z};
  }
}

}  // namespace orogen::viewer
