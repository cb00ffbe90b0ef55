// The scene's water as the renderer keeps it: each material's look, each pool's room and lights, and the sky.
#pragma once

#include "render/settings.h"
#include "render/water/environment.h"
#include "scene/water/looks.h"
#include "scene/water/pools.h"

namespace orogen::water {

// One material lies on many pools, each in a light of its own.
struct PoolLook {
  Look look;
  // Of clear water that has a lightmap: the bed is multiplied by this and by the lightmap, and not by the look.
  std::optional<Vec3> gain_in_full_light;
};

struct Body {
  Pool pool;
  RegionRef::weak_type region;
  Room room;
  Environment reflection;
  std::optional<PoolLights> lights;
  bool has_two_faces = false;  // One that faces up and one down, of which only one must be drawn.
  float lift = -1;             // That `room` was measured with.
  std::map<const Material*, PoolLook> looks;
};

// Triangles of one material on one body, or on none.
struct Batch {
  Draw draw;
  const Look* look = nullptr;
  Body* body = nullptr;
  size_t first_range = 0;
  Environment* environment = nullptr;  // Set by Bodies::make_ready, as is the next.
  std::optional<Vec3> gain_in_full_light;
};

class Bodies {
 public:
  // Reads the overrides again when their path has changed.
  void configure(const WaterSettings& settings, Report& report);
  // Names the lines that match nothing, once for each scene.
  void match_overrides(const Surroundings& surroundings, Report& report);
  // Null for a surface that keeps its own material.
  const Look* look_of(const MaterialRef& material);

  // The water among these draws, split by body.
  std::span<Batch> gather(const Painter& painter, std::span<const Draw> draws);
  [[nodiscard]] static bool needs_capture(const Batch& batch, const WaterSettings& settings);
  // Captures and filters what the batch reflects, which may change the bound target.
  void make_ready(Painter& painter, Batch& batch, const WaterSettings& settings);
  void drop_unused();

  size_t pools = 0;
  size_t rooms_captured = 0;

 private:
  struct Judged {
    bool done = false;
    std::optional<Look> look;
  };
  struct RegionWater {
    bool done = false;
    std::vector<PoolRun> runs;
    std::vector<Body> bodies;
  };
  RegionWater& water_of(const RegionRef& region, float unit);
  void split(const Draw& draw, const Look& look, RegionWater* water);
  Environment& sky(Painter& painter);

  std::string overrides_path_;
  Overrides overrides_;
  std::optional<std::string> matched_scene_;  // The name of the one that the overrides were last held against.
  GpuCache<Material, Judged> looks_;
  GpuCache<Region, RegionWater> regions_;
  GpuCache<Texture, Environment> authored_;
  Environment sky_;
  std::array<Vec3, 4> sky_lighting_{};
  RegionRef::weak_type sky_region_;
  std::vector<std::pair<int, IndexRange>> pieces_;
  std::vector<IndexRange> ranges_;
  std::vector<Batch> batches_;
};

}  // namespace orogen::water
