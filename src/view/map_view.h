// A camera and a clock in one scene, with all that it takes to draw it. `render` and the viewer both use one.
#pragma once

#include "render/renderer.h"
#include "view/overlays.h"
#include "view/variables.h"
#include "world/open_map.h"

namespace orogen {

// It needs a current OpenGL context for all its life, and the report must outlive it.
class MapView {
 public:
  explicit MapView(Report& report) : report_(report), renderer_(report) {}

  // The camera stays where it is. `open` may be empty, for a scene that is no game's map.
  // Of a scene that the last one led to, only the regions that changed are built again, and sent to the GPU.
  void show(OpenMap open, SceneRef scene);
  // The same with the map's own scene, which for another version of the map that is shown costs only what differs.
  void show(const OpenMap& open);
  // What the options leave empty comes from the scene's default view.
  void aim(const ViewOptions& options);

  // These wait until all that the camera needs is loaded, so that they never depend on timing.
  [[nodiscard]] std::span<const RegionRef> settled_regions();
  [[nodiscard]] Image picture();
  // The work of a picture, without fetching its pixels.
  void draw_unseen();

  // Compiles for a slice of time, so that no later frame stalls; true when that is done. After `limit` in all, it gives
  // up with a warning.
  bool warm_up(std::chrono::milliseconds slice, std::chrono::milliseconds limit = std::chrono::seconds(10));
  // Draws what is ready and loads the rest in the background. The result is the renderer's.
  void draw_live();
  // Whether draw_live has more to show even if nothing else changes.
  [[nodiscard]] bool is_loading() const { return loading_; }
  // What the last draw_live drew, and how long it spent on streaming.
  [[nodiscard]] std::span<const RegionRef> live_regions() const { return ready_; }
  [[nodiscard]] std::chrono::duration<double> streaming_time() const { return streaming_time_; }

  [[nodiscard]] const OpenMap& open() const { return open_; }
  [[nodiscard]] const SceneInfo& scene() const { return scene_->info(); }
  [[nodiscard]] Renderer& renderer() { return renderer_; }
  [[nodiscard]] Report& report() const { return report_; }
  [[nodiscard]] float aspect() const { return static_cast<float>(size.x) / static_cast<float>(size.y); }
  // {tiles, chunks, triangles, ...} of the last frame.
  [[nodiscard]] Value statistics() const;

  // The water's simulation, brought up to the clock.
  [[nodiscard]] water::Simulation& water();
  // The ground below a point, and the liquid over that ground.
  [[nodiscard]] Probe probe_below(const Vec3& point) const;

  Settings settings;
  Camera camera;
  double seconds = 0;
  glm::ivec2 size{1280, 720};

 private:
  void warn_if_out_of_sight() const;
  [[nodiscard]] float distance_to_ground() const;
  [[nodiscard]] float fog_reach() const;
  [[nodiscard]] Frame frame_of(std::span<const RegionRef> regions);
  [[nodiscard]] std::optional<LiquidLevel> liquid_at_eye() const;
  [[nodiscard]] bool sees_past_its_tiles() const;
  [[nodiscard]] std::vector<glm::ivec4> pieces() const;
  void draw_piece(const glm::ivec4& piece);

  Report& report_;
  Renderer renderer_;
  OpenMap open_;
  SceneRef scene_;
  std::unique_ptr<Streamer> streamer_;
  water::Simulation water_;
  Overlays overlays_;
  std::vector<RegionRef> ready_;
  std::vector<RegionRef> next_ready_;
  bool loading_ = false;
  std::optional<std::chrono::steady_clock::time_point> warm_up_start_;
  std::chrono::duration<double> streaming_time_{0};
};

}  // namespace orogen
