// A fixture that draws small scenes through a real OpenGL context.
#pragma once

#include "render/context.h"
#include "render/renderer.h"
#include "support/shapes.h"
#include "support/support.h"

namespace orogen::test {

// Of operator new, on this thread.
size_t allocations();

class Drawing : public testing::Test {
 protected:
  Image draw() {
    if (!region) region = shapes.region(lights);
    scene.bounds = bounds_of(*region);
    frame.regions = {&region, 1};
    renderer.draw(frame, settings);
    return renderer.read();
  }
  glm::ivec3 middle() { return draw().at(frame.size.x / 2, frame.size.y / 2); }
  // The pixels that differ by more than two levels.
  static int differences(const Image& a, const Image& b) {
    int count = 0;
    for (size_t i = 0; i < a.pixels.size(); ++i)
      count += glm::any(glm::greaterThan(glm::abs(glm::ivec4(a.pixels[i]) - glm::ivec4(b.pixels[i])), glm::ivec4(2)))
                   ? 1
                   : 0;
    return count;
  }

  HeadlessContext context;
  Report report;
  Renderer renderer{report};
  Shapes shapes;
  std::vector<Light> lights;
  RegionRef region;
  SceneInfo scene;
  RenderSettings settings{.shadow_size = 512};
  Frame frame{.scene = &scene, .size = {96, 64}};
};

}  // namespace orogen::test
