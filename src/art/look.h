// What a built-in texture shows, as plain data that a game can keep in a table.
#pragma once

#include <cstdint>

#include "core/math.h"
#include "orogen/terrain.h"

namespace orogen::art {

// Each names what its accent colour is for.
enum class Pattern : uint8_t {
  grass,       // Blade tips and dry tufts.
  tufts,       // Clumps of grass on bare ground.
  leaves,      // Some of the fallen leaves.
  vines,       // Creepers over the ground.
  crops,       // Rows of plants.
  dirt,        // Small stones.
  stony,       // Larger stones.
  cracked,     // The cracks.
  mud,         // Puddles.
  sand,        // Ripple crests.
  gravel,      // Some of the pebbles.
  rock,        // Lichen, or snow, on its ledges.
  cliff,       // Some strata of a rock face seen from the side.
  snow,        // Shade in the hollows.
  ice,         // Cracks and frost.
  cobbles,     // The joints, as in the next four.
  flagstones,  //
  bricks,      //
  blocks,      // Large bricks.
  tiles,       //
  marble,      // The veins.
  lava,        // The glow between plates of crust.
  blight,      // Diseased veins.
};

inline constexpr size_t pattern_count = static_cast<size_t>(Pattern::blight) + 1;

// Colours are 0xRRGGBB.
struct Look {
  Pattern pattern = Pattern::dirt;
  uint32_t color = 0;
  uint32_t accent = 0;

  auto operator<=>(const Look&) const = default;
};

Look look_of(SurfaceClass kind);
// By the words of a texture's name: what it is, and any colour or region that it names.
Look look_named(std::string_view name);

inline Vec3 rgb(uint32_t color) { return Vec3(color >> 16 & 255, color >> 8 & 255, color & 255) / 255.0F; }
inline uint32_t packed(const Vec3& color) { return to_byte(color.r) << 16 | to_byte(color.g) << 8 | to_byte(color.b); }

}  // namespace orogen::art
