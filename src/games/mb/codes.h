// Terrain codes: what the game makes of a face.
#pragma once

#include "orogen/terrain.h"

namespace orogen::mb {

enum Code : int32_t {
  water = 0,
  mountain = 1,
  steppe = 2,
  plain = 3,
  snow = 4,
  desert = 5,
  bridge = 7,
  river = 8,
  mountain_forest = 9,
  steppe_forest = 10,
  forest = 11,
  snow_forest = 12,
  desert_forest = 13,
  deep_water = 15,
};

bool is_known(int32_t code);
// "steppe", or "code_6" for one that has no name.
std::string code_name(int32_t code);
// In any case, by our name or another tool's. "water" is 0.
std::optional<int32_t> code_named(std::string_view name);
std::vector<std::string> code_names();

constexpr bool is_sea(int32_t code) { return code == water || code == deep_water; }
// A bridge's faces are the river under it.
constexpr bool is_wet(int32_t code) { return is_sea(code) || code == river || code == bridge; }
constexpr bool has_trees(int32_t code) { return code >= mountain_forest && code <= desert_forest; }
constexpr bool blocks_parties(int32_t code) {
  return is_sea(code) || code == river || code == mountain || code == mountain_forest;
}

SurfaceClass class_of(int32_t code);
Surface surface_of(int32_t code);
// The code that the surface names, or the nearest to its class.
int32_t code_for(const Surface& surface);

}  // namespace orogen::mb
