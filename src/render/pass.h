// A material, made ready to draw: one or more passes, each a program with its inputs.
#pragma once

#include <functional>

#include "render/program.h"

namespace orogen {

// What, besides the material, decides a pass's program.
struct Variant {
  bool instanced = false;
  bool outdoors = false;    // There is daylight and distance fog.
  bool shadows = false;     // There is a shadow map.
  bool depth_only = false;  // For drawing into it.
  bool hollows = false;     // They are shaded, by the ground plan.

  [[nodiscard]] std::string defines() const {
    return define_if(instanced, "INSTANCED") + define_if(outdoors, "OUTDOORS") + define_if(shadows, "SHADOWS") +
           define_if(hollows, "HOLLOWS");
  }
  bool operator==(const Variant&) const = default;
};

// It points into the material that it was made from.
struct Pass {
  struct Sampler {
    std::string name;
    const TextureRef* texture = nullptr;
    const Stage* animated = nullptr;  // If set, the texture is this stage's current frame.
  };
  // Rewrites parameters, starting at `slot`, for the material's time.
  struct Motion {
    size_t slot = 0;
    std::function<void(double seconds, Vec4* parameters)> update;
  };

  std::string source;
  const Program* program = nullptr;  // Compiled from `source`, which is then dropped.
  PassState state;
  std::vector<Sampler> samplers;
  std::vector<Vec4> parameters;  // u_parameters
  std::vector<Motion> motions;
};

}  // namespace orogen
