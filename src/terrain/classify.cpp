#include "terrain/classify.h"

namespace orogen {

SurfaceClass natural_surface(const Landscape& landscape, Vec2 at, float height, float slope) {
  const float ragged =
      value_noise(at / 2.7F, landscape.seed) * 0.45F + value_noise(at / 7.3F, landscape.seed + 1) * 0.55F;
  const float steepness = slope * (1 + 0.16F * ragged);
  const float floor = std::max(landscape.min, landscape.sea_level.value_or(landscape.min));
  // Low hills have no tree line, however high they stand among their neighbours.
  const float altitude = (height - floor) / std::max(landscape.max - floor, 14.0F) + 0.06F * ragged;

  if (altitude > 0.76F && steepness < 1.15F + 3 * (altitude - 0.76F)) return SurfaceClass::snow;
  if (steepness > 0.95F) return SurfaceClass::rock;
  if (landscape.sea_level) {
    const float over_sea = height - *landscape.sea_level;
    if (over_sea < -2.2F + 0.6F * ragged) return SurfaceClass::gravel;
    if (over_sea < 0.3F + 0.18F * ragged + 0.3F * slope) return SurfaceClass::sand;
  }
  if (altitude > 0.62F) return SurfaceClass::rock;
  if (steepness > 0.74F) return SurfaceClass::dirt;
  if (altitude > 0.46F) return SurfaceClass::steppe;
  const float woods = value_noise(at / 13.0F + 0.5F, landscape.seed + 2) + 0.35F * ragged;
  return woods > 0.3F ? SurfaceClass::forest : SurfaceClass::grass;
}

}  // namespace orogen
