// What stirs the water: ripples, wakes, spray, thrown things and actors. It advances in fixed steps, so the same
// commands at the same times give the same state, and it allocates nothing as it runs.
#pragma once

#include <functional>

#include "orogen/results.h"
#include "scene/water/units.h"

namespace orogen::water {

inline constexpr size_t max_impulses = 12;
inline constexpr size_t max_droplets = 220;
inline constexpr size_t max_actors = 16;

struct Impulse {
  Vec3 position{0};
  Vec2 heading{0};  // Of a wake; zero for a radial wave.
  float strength = 0;
  float radius = 0;  // How far it spreads.
  float life = 0;    // Seconds.
  float age = 0;
  bool on_own_material = false;  // Drawn as a plain disc instead.
};

struct Droplet {
  Vec3 position{0};
  Vec3 velocity{0};
  float water_height = 0;
  float size = 0;
};

struct Projectile {
  Vec3 position{0};
  Vec3 velocity{0};
  float age = 0;
};

struct Actor {
  int id = 0;  // 0 is one's own body.
  Vec3 feet{0};
  float yaw = 0;
  float speed = 0;   // Over the ground, in units a second.
  float stride = 0;  // Radians of the walk cycle.
  bool swimming = false;
  std::optional<Vec2> goal;
  float goal_speed = 0;
  std::optional<float> water_height;  // Of the water that its feet are in.
  double last_wake = -1;
};

enum class Crossing { entering, leaving };

class Simulation {
 public:
  struct World {
    float unit = 1;
    // The ground below a point, and the liquid over that ground.
    std::function<Probe(const Vec3&)> probe;
    // Whether the liquid's surface at this point keeps its own material.
    std::function<bool(const Vec3&)> keeps_own_material;
  };

  Simulation();
  // Stills the water and removes all actors.
  void reset(World world, double seconds);
  // A clock that goes back only sets the time.
  void advance_to(double seconds);

  // Strength runs from 0 to 1. These say whether the budget of impulses had room.
  bool ripple(const Vec3& surface_point, float strength);
  bool splash(const Vec3& surface_point, float strength, Crossing crossing);
  void launch(const Vec3& position, const Vec3& velocity);

  // Puts an actor on the ground below a point, or afloat. Throws Error(limit) past max_actors.
  void place_actor(int id, const Vec3& above);
  // `speed` is in Quake units a second. Throws Error(not_found).
  void send_actor(int id, Vec2 goal, float speed);
  void remove_actor(int id);
  // One's own body follows the viewer, which moves it.
  void carry_own_body(const Vec3& feet, float yaw, float seconds_passed);

  [[nodiscard]] const std::vector<Impulse>& impulses() const { return impulses_; }
  [[nodiscard]] const std::vector<Droplet>& droplets() const { return droplets_; }
  [[nodiscard]] const std::vector<Projectile>& projectiles() const { return projectiles_; }
  [[nodiscard]] const std::vector<Actor>& actors() const { return actors_; }
  [[nodiscard]] size_t accepted() const { return accepted_; }
  [[nodiscard]] size_t rejected() const { return rejected_; }
  [[nodiscard]] float unit() const { return world_.unit; }
  [[nodiscard]] bool is_still() const;

  bool sprays = true;  // Off at quality 1.

 private:
  bool add(const Impulse& impulse);
  void step();
  void step_droplets();
  void step_projectiles();
  void walk(Actor& actor);
  void stand(Actor& actor, const Vec3& above);
  void moved(Actor& actor, const Vec3& from, float seconds_passed);
  Actor& actor_with(int id);
  float random();

  World world_;
  double seconds_ = 0;
  double last_droplet_ripple_ = -1;
  uint32_t draws_ = 0;
  size_t accepted_ = 0;
  size_t rejected_ = 0;
  std::vector<Impulse> impulses_;
  std::vector<Droplet> droplets_;
  std::vector<Projectile> projectiles_;
  std::vector<Actor> actors_;
};

}  // namespace orogen::water
