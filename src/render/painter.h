// Draws a scene's surfaces from any viewpoint into whatever target is bound. It owns the GPU's copies of the scene.
#pragma once

#include "render/meshes.h"
#include "render/pass.h"
#include "render/textures.h"
#include "render/viewpoint.h"

namespace orogen {

// What all viewpoints of one frame have in common.
struct Surroundings {
  const SceneInfo* scene = nullptr;
  std::span<const RegionRef> regions;
  ModelRef horizon;
  std::optional<Daylight> daylight;
  double seconds = 0;
  bool entities = true;
  float reach = 1;
  const GpuTexture* shadow_map = nullptr;
  Mat4 shadow_from_world{1};
  Vec2 shadow_texel{0};  // In the world's units, and in texture coordinates.
  bool props = true;
  float focal_pixels = infinity;  // See Culling.
  // See GroundPlan. Its textures are null where there is none.
  struct Plan {
    Box bounds;
    const GpuTexture* heights = nullptr;
    const GpuTexture* colors = nullptr;
    const GpuTexture* openness = nullptr;
  } plan;
};

class Painter {
 public:
  Painter(Report& report, bool software);

  // The surroundings must outlive the drawing that follows.
  void look(const Surroundings& surroundings, const Viewpoint& viewpoint);
  void cull(DrawList& list) const;

  // With the draw's own material. Sky surfaces draw nothing; see paint_background.
  void paint(const Draw& draw);
  void paint_depth(const Draw& draw);
  // `grid` is flat.glsl's u_grid.
  void paint_flat(const Draw& draw, const Vec4& color, const PassState& state, const Vec4* grid = nullptr);
  // Sky and horizon, wherever the depth is still clear.
  void paint_background(std::span<const Draw> draws);
  // Clears the target and draws all but liquids, for a reflection.
  void paint_capture(DrawList& list);

  // Uploads and compiles until the deadline; true when nothing is left to do.
  bool prepare(const Region& region, Deadline deadline);
  // Draws one triangle with each material, since drivers finish compiling only when a program is first used.
  bool warm_up(const Region& region, Deadline deadline);
  void drop_unused();

  [[nodiscard]] const Surroundings& surroundings() const { return *surroundings_; }
  [[nodiscard]] const Viewpoint& viewpoint() const { return viewpoint_; }
  [[nodiscard]] Vec4 clear_color() const;
  [[nodiscard]] Report& report() const { return report_; }

  ProgramCache programs;
  TextureCache textures;
  MeshCache meshes;
  size_t calls = 0;  // Passes drawn since it was last reset.

 private:
  using Passes = std::vector<std::pair<Variant, std::vector<Pass>>>;

  [[nodiscard]] Variant variant_for(bool instanced) const;
  std::vector<Pass>& passes_of(const MaterialRef& material, const Variant& variant);
  void paint_passes(const Draw& draw, const Variant& variant);
  void paint_sky();
  void paint_whole(const Instance& instance, const Vec4* flat_color);

  Report& report_;
  const Surroundings* surroundings_ = nullptr;
  Viewpoint viewpoint_;
  GlObject<GlKind::buffer> frame_uniforms_;
  GpuCache<Material, Passes> materials_;
  GpuCache<Material, bool> warmed_;
  std::array<const Program*, 4> flat_programs_{};
  std::array<const Program*, 2> sky_programs_{};
};

// Whether a material belongs to the solid world, which is drawn before water and the sky.
inline bool is_solid(const Draw& draw) { return draw.sort() <= sort_opaque; }

}  // namespace orogen
