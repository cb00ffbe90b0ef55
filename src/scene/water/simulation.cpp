#include "scene/water/simulation.h"

#include <utility>

#include "core/fail.h"

namespace orogen::water {
namespace {

// Distances are in Quake units.
constexpr float step_seconds = 1.0F / 120;
constexpr float gravity = 520;
constexpr float leaving_share = 0.55F;  // Of the spray that entering throws.
constexpr float droplet_ripple_radius = 24;
constexpr double droplet_ripple_gap = 0.12;  // Seconds.
constexpr float hard_reentry_speed = 110;
constexpr double wake_gap = 0.22;
constexpr float swimming_depth = 40;  // Of the feet.
constexpr size_t max_projectiles = 16;

}  // namespace

Simulation::Simulation() {
  impulses_.reserve(max_impulses);
  droplets_.reserve(max_droplets);
  projectiles_.reserve(max_projectiles);
  actors_.reserve(max_actors);
}

void Simulation::reset(World world, double seconds) {
  *this = Simulation();
  world_ = std::move(world);
  seconds_ = seconds;
  last_droplet_ripple_ = seconds - 1;
}

bool Simulation::is_still() const {
  return impulses_.empty() && droplets_.empty() && projectiles_.empty() &&
         std::ranges::none_of(actors_, [](const Actor& actor) { return actor.goal.has_value(); });
}

float Simulation::random() { return hash01(static_cast<int>(++draws_), 0); }

// When the budget is full, the faintest impulse makes way for one that is plainly stronger.
bool Simulation::add(const Impulse& impulse) {
  const auto left = [](const Impulse& other) { return other.strength * (1 - other.age / other.life); };
  if (impulses_.size() == max_impulses) {
    const auto faintest = std::ranges::min_element(impulses_, {}, left);
    if (left(*faintest) * 2 >= impulse.strength) {
      ++rejected_;
      return false;
    }
    impulses_.erase(faintest);
  }
  impulses_.push_back(impulse);
  ++accepted_;
  return true;
}

bool Simulation::ripple(const Vec3& surface_point, float strength) {
  strength = saturate(strength);
  return add({.position = surface_point,
              .strength = 0.3F + 0.7F * strength,
              .radius = std::lerp(48.0F, 112.0F, strength) * unit(),
              .life = std::lerp(1.6F, 2.0F, strength)});
}

bool Simulation::splash(const Vec3& surface_point, float strength, Crossing crossing) {
  strength = saturate(strength);
  const bool rippled = ripple(surface_point, strength);
  if (world_.keeps_own_material && world_.keeps_own_material(surface_point)) {
    if (rippled) impulses_.back().on_own_material = true;
    return rippled;
  }
  const float count = std::lerp(12.0F, 100.0F, strength) * (crossing == Crossing::leaving ? leaving_share : 1);
  for (int i = 0; sprays && i < std::lround(count) && droplets_.size() < max_droplets; ++i) {
    const float angle = 2 * pi * random();
    const float outward = random();
    const Vec3 way(std::cos(angle), std::sin(angle), 0);
    // A narrow jet in the middle, and a lower crown around it.
    const float rise = std::lerp(80.0F, 230.0F, strength) * (1 - 0.5F * outward) * (0.45F + 0.55F * random());
    droplets_.push_back({surface_point + (way * (2 + 8 * outward) + Vec3(0, 0, 1)) * unit(),
                         (way * (outward * std::lerp(35.0F, 85.0F, strength)) + Vec3(0, 0, rise)) * unit(),
                         surface_point.z, (0.35F + 0.8F * random()) * unit()});
  }
  return rippled;
}

void Simulation::launch(const Vec3& position, const Vec3& velocity) {
  if (projectiles_.size() == max_projectiles) projectiles_.erase(projectiles_.begin());
  projectiles_.push_back({position, velocity});
}

void Simulation::advance_to(double seconds) {
  constexpr double longest_run = 600;
  if (seconds < seconds_ - step_seconds) seconds_ = seconds;
  for (int i = 0; i < longest_run / step_seconds && !is_still() && seconds_ + step_seconds / 2 < seconds; ++i) step();
  if (seconds_ + step_seconds / 2 < seconds) seconds_ = seconds;
}

void Simulation::step() {
  seconds_ += step_seconds;
  for (Impulse& impulse : impulses_) impulse.age += step_seconds;
  std::erase_if(impulses_, [](const Impulse& impulse) { return impulse.age >= impulse.life; });
  step_droplets();
  step_projectiles();
  for (Actor& actor : actors_) walk(actor);
}

void Simulation::step_droplets() {
  for (Droplet& droplet : droplets_) {
    droplet.velocity.z -= gravity * unit() * step_seconds;
    droplet.position += droplet.velocity * step_seconds;
    if (droplet.position.z < droplet.water_height && droplet.velocity.z < -hard_reentry_speed * unit() &&
        seconds_ - last_droplet_ripple_ >= droplet_ripple_gap) {
      last_droplet_ripple_ = seconds_;
      add({.position = {Vec2(droplet.position), droplet.water_height},
           .strength = 0.22F,
           .radius = droplet_ripple_radius * unit(),
           .life = 0.8F});
    }
  }
  std::erase_if(droplets_, [](const Droplet& droplet) { return droplet.position.z < droplet.water_height; });
}

void Simulation::step_projectiles() {
  constexpr float longest_flight = 8;
  for (Projectile& thrown : projectiles_) {
    const Vec3 from = thrown.position;
    thrown.velocity.z -= gravity * unit() * step_seconds;
    thrown.position += thrown.velocity * step_seconds;
    thrown.age += step_seconds;
    const Probe under = world_.probe({Vec2(thrown.position), std::max(from.z, thrown.position.z)});
    if (under.liquid) {
      const auto level = static_cast<float>(under.liquid->height);
      if ((from.z > level) != (thrown.position.z > level)) {
        splash({Vec2(thrown.position), level}, glm::length(thrown.velocity) / (800 * unit()),
               from.z > level ? Crossing::entering : Crossing::leaving);
      }
      if (thrown.position.z < level) thrown.velocity *= 0.93F;
    }
    if (under.height && thrown.position.z < *under.height) thrown.age = longest_flight;
  }
  std::erase_if(projectiles_, [](const Projectile& thrown) { return thrown.age >= longest_flight; });
}

Actor& Simulation::actor_with(int id) {
  const auto found = std::ranges::find(actors_, id, &Actor::id);
  if (found != actors_.end()) return *found;
  if (actors_.size() == max_actors)
    fail(ErrorCode::limit, "there are already {} actors, which is the limit", max_actors);
  return actors_.emplace_back(Actor{.id = id});
}

void Simulation::stand(Actor& actor, const Vec3& above) {
  const Probe under = world_.probe(above);
  actor.feet = {Vec2(above), under.height.value_or(actor.feet.z)};
  if (under.liquid)
    actor.feet.z = std::max(actor.feet.z, static_cast<float>(under.liquid->height) - (swimming_depth + 2) * unit());
}

void Simulation::place_actor(int id, const Vec3& above) {
  Actor& actor = actor_with(id);
  actor = {.id = id, .feet = above, .yaw = actor.yaw};
  stand(actor, above);
  moved(actor, actor.feet, 0);
}

void Simulation::send_actor(int id, Vec2 goal, float speed) {
  if (std::ranges::find(actors_, id, &Actor::id) == actors_.end())
    fail(ErrorCode::not_found, "there is no actor {}; `actor place` adds one", id);
  actor_with(id).goal = goal;
  actor_with(id).goal_speed = std::max(speed, 1.0F) * unit();
}

void Simulation::remove_actor(int id) {
  std::erase_if(actors_, [&](const Actor& actor) { return actor.id == id; });
}

void Simulation::walk(Actor& actor) {
  if (!actor.goal) return;
  const Vec3 from = actor.feet;
  const Vec2 way = *actor.goal - Vec2(from);
  const float reach = actor.goal_speed * step_seconds;
  if (glm::length(way) <= reach) {
    actor.goal.reset();
    actor.speed = 0;
    return;
  }
  actor.yaw = glm::degrees(std::atan2(way.y, way.x));
  stand(actor, from + Vec3(glm::normalize(way) * reach, body_height * unit()));
  moved(actor, from, step_seconds);
}

void Simulation::carry_own_body(const Vec3& feet, float yaw, float seconds_passed) {
  const bool known = std::ranges::find(actors_, 0, &Actor::id) != actors_.end();
  if (!known && actors_.size() == max_actors) return;
  Actor& body = actor_with(0);
  const Vec3 from = std::exchange(body.feet, feet);
  body.yaw = yaw;
  moved(body, known ? from : feet, known ? seconds_passed : 0);
}

void Simulation::moved(Actor& actor, const Vec3& from, float seconds_passed) {
  const Vec3 velocity = seconds_passed > 0 ? (actor.feet - from) / seconds_passed : Vec3(0);
  actor.speed = glm::length(Vec2(velocity));
  actor.stride = std::fmod(actor.stride + actor.speed * seconds_passed / (14 * unit()), 2 * pi);

  const Probe under = world_.probe(actor.feet + Vec3(0, 0, 8 * unit()));
  std::optional<float> level;
  if (under.liquid && under.liquid->height > actor.feet.z) level = static_cast<float>(under.liquid->height);
  const std::optional<float> before = std::exchange(actor.water_height, level);
  if (seconds_passed > 0 && level.has_value() != before.has_value()) {
    splash({Vec2(actor.feet), level ? *level : *before}, (std::abs(velocity.z) + actor.speed * 0.3F) / (500 * unit()),
           level ? Crossing::entering : Crossing::leaving);
  }
  const float depth = level ? (*level - actor.feet.z) / unit() : 0;
  actor.swimming = depth > swimming_depth;
  if (!level || depth > body_height || actor.speed < 15 * unit() || seconds_ - actor.last_wake < wake_gap) return;
  actor.last_wake = seconds_;
  const float pace = saturate(actor.speed / (320 * unit()));
  const float share = actor.swimming ? 1 : 0.65F;
  add({.position = {Vec2(actor.feet), *level},
       .heading = Vec2(velocity) / actor.speed,
       .strength = std::lerp(0.35F, 0.8F, pace) * share,
       .radius = std::lerp(44.0F, 120.0F, pace) * share * unit(),
       .life = 1.1F});
}

}  // namespace orogen::water
