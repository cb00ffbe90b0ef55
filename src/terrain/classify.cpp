#include "terrain/classify.h"

namespace orogen {

SurfaceClass natural_surface(const Landscape& landscape, Vec2 at, float height, float slope) {
  // Turned, so that the noise's lattice does not show along the map's axes.
  const Vec2 turned(0.8F * at.x - 0.6F * at.y, 0.6F * at.x + 0.8F * at.y);
  const auto noise = [&](float cells, uint32_t stream) {
    return value_noise(turned / cells + 0.5F, landscape.seed + stream);
  };
  const float ragged = 0.45F * noise(2.3F, 0) + 0.55F * noise(6.7F, 1);
  const float steepness = slope * (1 + 0.18F * ragged);
  const float floor = std::max(landscape.min, landscape.sea_level.value_or(landscape.min));
  // Low hills have no tree line, however high they stand among their neighbours.
  const float altitude = (height - floor) / std::max(landscape.max - floor, 14.0F) + 0.07F * ragged;

  // The higher it is, the steeper the ground that snow clings to, and the gentler the ground that is bare.
  if (altitude > 0.6F && steepness < 0.85F + 4.5F * (altitude - 0.6F)) return SurfaceClass::snow;
  if (steepness > 1 - 1.3F * std::max(altitude - 0.25F, 0.0F) || altitude > 0.56F) return SurfaceClass::rock;
  if (landscape.sea_level) {
    const float over_sea = height - *landscape.sea_level;
    if (over_sea < -2.2F + 0.6F * ragged) return SurfaceClass::gravel;
    if (over_sea < 0.3F + 0.18F * ragged + 0.3F * slope) return SurfaceClass::sand;
  }
  if (steepness > 0.8F && noise(4.1F, 3) > 0.3F) return SurfaceClass::gravel;  // Scree.
  if (altitude > 0.44F) return SurfaceClass::steppe;
  // Woods keep to the hillsides, and leave most of the plains open.
  const float woods =
      0.8F * noise(14, 2) + 0.35F * ragged + 0.9F * std::min(slope, 0.5F) - 2 * std::max(altitude - 0.28F, 0.0F);
  if (woods > 0.4F) return SurfaceClass::forest;
  return woods < -0.45F && noise(5.3F, 4) > 0.2F ? SurfaceClass::steppe : SurfaceClass::grass;
}

}  // namespace orogen
