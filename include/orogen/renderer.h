// A renderer that is kept between pictures, and with it the compiled shaders, the art and the geometry.
#pragma once

#include <memory>

#include "orogen/world.h"

namespace orogen {

// It has an OpenGL context of its own, needs no display, and leaves no context current. Use it on one thread at a time.
class WorldRenderer {
 public:
  // Throws Error(graphics).
  WorldRenderer();
  WorldRenderer(WorldRenderer&&) noexcept;
  WorldRenderer& operator=(WorldRenderer&&) noexcept;
  ~WorldRenderer();

  // As World::render. For another version of the world that it drew last, it builds again only what differs; the
  // default camera and the fog then stay as they were, so that the two pictures can be compared.
  [[nodiscard]] Picture render(const World& world, const RenderOptions& options, Report& report);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orogen
