// Draws frames of a scene. It needs a current OpenGL context for all its life, and knows no game.
#pragma once

#include <chrono>

#include "orogen/results.h"
#include "render/overlay.h"
#include "render/settings.h"
#include "render/water/stats.h"
#include "scene/draw_list.h"
#include "scene/water/simulation.h"

namespace orogen {

struct Frame {
  const SceneInfo* scene = nullptr;
  std::span<const RegionRef> regions;
  ModelRef horizon;
  Camera camera;
  double seconds = 0;
  glm::ivec2 size{0};  // Of the whole picture, in pixels.
  // The piece to draw: x, y, width and height from the top left. A width of 0 is all of it.
  glm::ivec4 piece{0};
  Vec4 grid{0, 0, 1, 1};  // The origin of the map's cells, and cells in a unit.
  float reach = 1;        // Multiplies the distances of the fog and of the far policy.
  bool still = true;      // A picture to keep, worth more time than a frame in a window.
  const water::Simulation* simulation = nullptr;
  std::optional<LiquidLevel> submerged;  // The liquid that the eye is in.
  const Overlay* overlay = nullptr;
};

struct FrameStats {
  DrawCounts drawn;
  water::Stats water;
  size_t calls = 0;
  size_t programs = 0;
  size_t portals = 0;  // Whose views were drawn.
  bool drew_shadows = false;
  bool animated = false;  // Something in view changes with time.
};

class Renderer {
 public:
  // The report must outlive the renderer.
  explicit Renderer(Report& report);
  ~Renderer();

  // The result stays on the GPU.
  void draw(const Frame& frame, const RenderSettings& settings);
  // Throws Error(graphics) if the driver refused any of it.
  [[nodiscard]] Image read() const;
  // Copies the result into the window, or else clears it.
  void present(glm::ivec2 window_size, bool has_frame = true) const;
  // Waits for the GPU.
  void finish() const;

  // Uploads and compiles for a region of this frame until the deadline; true when drawing it will cost nothing more.
  bool prepare(const Frame& frame, const RenderSettings& settings, const Region& region,
               std::chrono::steady_clock::time_point deadline);
  // The same for every program and capture that the frame's regions can need, in view or not. It spoils the result.
  bool warm_up(const Frame& frame, const RenderSettings& settings, std::chrono::steady_clock::time_point deadline);
  // Whether the engine's water stands in for this material.
  [[nodiscard]] bool draws_as_water(const MaterialRef& material, const WaterSettings& settings);
  // Frees the GPU's copies of what no longer exists.
  void drop_unused();

  [[nodiscard]] const FrameStats& stats() const;
  [[nodiscard]] const std::string& device() const;
  // Pixels a side that the driver can draw at once.
  [[nodiscard]] int largest_piece() const;
  [[nodiscard]] bool is_software() const;

 private:
  class Passes;
  std::unique_ptr<Passes> passes_;
};

}  // namespace orogen
