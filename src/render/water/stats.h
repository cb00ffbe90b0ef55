// What the water did in the last frame.
#pragma once

#include <cstddef>
#include <string_view>

namespace orogen::water {

struct Stats {
  size_t surfaces = 0;  // Batches of engine water that culling left.
  size_t pools = 0;
  size_t rooms_captured = 0;  // Since the map was loaded.
  // Passes of this frame.
  size_t occlusion_tests = 0;
  size_t depth_copies = 0;
  size_t refraction_captures = 0;
  size_t shore_reflections = 0;
  size_t actor_reflections = 0;
  size_t reflected_actors = 0;
  std::string_view actor_state = "disabled";
  bool under_water = false;
};

}  // namespace orogen::water
