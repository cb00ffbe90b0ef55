// From a shader to the material that draws it on one surface.
#pragma once

#include "games/q3/scene/textures.h"
#include "scene/material.h"

namespace orogen::q3 {

// What the surface brings to its shader.
struct Setting {
  std::vector<Lightmap> lightmaps;  // None: its vertices hold its light.
  float light_scale = 1;
  std::optional<VolumeFog> fog;  // The mode is left to the builder.
  uint32_t contents = 0;
  bool on_entity = false;
  std::optional<float> cloud_height;  // In place of the script's own.
};

Material build_material(const Shader& shader, const Setting& setting, const Rules& rules, Textures& textures);

// The same for a shader on its own, with its textures decoded, as on a wall whose lightmap is white.
Material preview_material(const Shader& shader, const Vfs& data, const Rules& rules, Report& report);

// Gives a liquid the hue of its own textures, once they are decoded.
void color_liquid(Material& material);

}  // namespace orogen::q3
