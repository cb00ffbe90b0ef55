// How to draw. api/variables.cpp gives each member its console name, range and help.
#pragma once

#include <string>

namespace orogen {

struct WaterSettings {
  bool enabled = true;
  int quality = 2;
  float reflection = 1.3F;
  float highlights = 0.6F;
  float roughness = 0.3F;
  float blur = 0.3F;
  float detail = 0.8F;
  float contact = 0.25F;
  float probe_height = 64;  // Quake units, as are all of water's distances.
  bool actors = true;
  float underwater_distortion = 1;
  int debug = 0;
  std::string overrides;  // A file's path.

  bool operator==(const WaterSettings&) const = default;
};

struct RenderSettings {
  bool entities = true;
  bool wireframe = false;
  bool show_detail = false;
  bool grid = false;
  std::string overlay = "none";  // One of overlay_names.
  bool lighting = true;
  bool fog = true;
  bool labels = true;
  int shadow_size = 4096;  // Texels a side; 0 is no shadows.
  int supersample = 0;     // Samples a side of each pixel; 0 lets the renderer choose.
  float sun_yaw = 0;       // Degrees, added to the map's own.
  float sun_pitch = 0;
  WaterSettings water;

  bool operator==(const RenderSettings&) const = default;
};

}  // namespace orogen
