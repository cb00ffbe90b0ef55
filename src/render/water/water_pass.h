// The engine's water: which extra passes a frame needs, and the surface that is drawn from them.
#pragma once

#include "orogen/error.h"
#include "render/water/bodies.h"
#include "render/water/mirrors.h"
#include "render/water/spray.h"
#include "render/water/stats.h"

namespace orogen::water {

struct WaterFrame {
  const WaterSettings& settings;
  const Simulation* simulation = nullptr;
  std::optional<LiquidLevel> submerged;  // The liquid that the eye is in.
  int samples = 1;                       // Of the world's target, along each side of a pixel.
};

class WaterPass {
 public:
  explicit WaterPass(Painter& painter) : painter_(painter) {}

  void begin(const WaterSettings& settings);
  // Whether the draw is left to this pass.
  bool takes(const Draw& draw) { return takes(*draw.material); }
  bool takes(const MaterialRef& material) { return active_ && bodies_.look_of(material) != nullptr; }
  // Over the solid world, which `world` holds. With `warming_up`, hidden water is treated as seen.
  void draw(Target& world, std::span<const Draw> draws, const WaterFrame& frame, bool warming_up = false);
  void draw_spray(const WaterFrame& frame);
  // The picture as seen from inside a liquid, or `world` itself.
  const Target* submerge(const Target& world, const WaterFrame& frame);
  void drop_unused() { bodies_.drop_unused(); }

  Stats stats;

 private:
  // What the extra passes gave.
  struct Inputs {
    bool ripples = false;
    bool depth = false;
    bool refraction = false;
    const GpuTexture* shores = nullptr;
    const GpuTexture* actors = nullptr;
    float shore_height = 0;
    float actor_height = 0;
  };

  bool shows(std::span<const Batch> batches);
  bool is_in_sight(std::span<const Batch> batches);
  void light_bed(const Batch& batch);
  Inputs run_extra_passes(const Target& world, std::span<const Batch> batches, const WaterFrame& frame);
  void run_mirrors(glm::ivec2 size, std::span<const Batch> batches, const WaterFrame& frame, Inputs& inputs);
  const Program& program_for(const Batch& batch, const Inputs& inputs, const WaterFrame& frame);
  void draw_surface(const Batch& batch, const Inputs& inputs, const WaterFrame& frame, glm::ivec2 size);
  void give_up(const Error& error);

  Painter& painter_;
  Bodies bodies_;
  Mirrors mirrors_;
  Spray spray_;
  Target depth_{Target::Holds::depth};
  Target refraction_{Target::Holds::color};
  Target submerged_{Target::Holds::color};
  GlObject<GlKind::query> test_query_;
  GlObject<GlKind::query> drawn_query_;
  std::unordered_map<uint32_t, const Program*> programs_;
  const Program* under_program_ = nullptr;
  const Program* bed_program_ = nullptr;
  std::optional<Look> last_look_;
  float brightness_ = 1;  // Of the light on the water last drawn.
  bool drawn_query_pending_ = false;
  bool active_ = false;
  bool failed_ = false;
};

}  // namespace orogen::water
