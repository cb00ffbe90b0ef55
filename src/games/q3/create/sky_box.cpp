#include "games/q3/create/sky_box.h"

#include "games/q3/create/sunlight.h"

namespace orogen::q3 {
namespace {

// In about -1..1. Each octave is turned, so that the lattice does not show.
float fractal_noise(Vec2 at, int octaves, uint32_t seed) {
  float sum = 0;
  float weight = 0.55F;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += weight * value_noise(at, seed + octave);
    at = glm::mat2(1.6F, 1.2F, -1.2F, 1.6F) * at;
    weight *= 0.52F;
  }
  return sum;
}

Vec3 with_clouds(const Vec3& clear, const Vec3& direction, const Daylight& day) {
  const Vec2 at = Vec2(direction) / (direction.z + 0.16F) * 1.7F;
  const float density = fractal_noise(at, 6, 1);
  const float cover = smoothstep(0.06F, 0.42F, density) * smoothstep(0.02F, 0.22F, direction.z);
  if (cover == 0) return clear;
  const float sunward = fractal_noise(at + Vec2(day.to_sun) * 0.16F, 4, 1);
  const float lit = saturate(0.78F + 1.9F * (density - sunward) - 0.55F * density);
  return glm::mix(clear, glm::mix(Vec3(0.63F, 0.69F, 0.79F), Vec3(1, 0.98F, 0.94F), lit), 0.94F * cover);
}

// Three ranges, each nearer and darker than the last, with mist at their feet.
Vec3 with_mountains(Vec3 color, const Vec3& direction, const Daylight& day, float pixel) {
  const Vec2 around = normalize_or({direction.x, direction.y, 0}, {1, 0, 0});
  for (int range = 0; range < 3; ++range) {
    const auto nearness = static_cast<float>(range);
    const float ridge =
        0.045F - 0.027F * nearness + 0.05F * fractal_noise(around * (4.5F - nearness), 6, 20 + 10 * range);
    const Vec3 rock = glm::mix(day.fog_color, Vec3(0.33F, 0.45F, 0.56F), 0.24F + 0.17F * nearness);
    const Vec3 misted =
        glm::mix(rock, day.fog_color * 0.94F, smoothstep(0, 0.16F, 0.045F - 0.027F * nearness - direction.z));
    color = glm::mix(color, misted, smoothstep(-pixel, pixel, ridge - direction.z));
  }
  return color;
}

Vec3 sky_color(const Vec3& direction, const Daylight& day, float pixel) {
  if (direction.z < -0.25F) return day.fog_color * 0.94F;
  Vec3 color = glm::mix(day.zenith_color, day.fog_color, std::exp(-4.2F * std::max(direction.z, 0.0F)));
  const float from_sun = glm::distance(direction, day.to_sun);
  color += Vec3(1, 0.88F, 0.66F) *
           (0.22F * std::exp(-2.6F * from_sun) + 0.5F * std::exp(-13 * from_sun) + smoothstep(0.03F, 0.02F, from_sun));
  if (direction.z > 0) color = with_clouds(glm::min(color, 1.0F), direction, day);
  return direction.z < 0.11F ? with_mountains(color, direction, day, pixel) : color;
}

}  // namespace

Image paint_sky(const CubeSide& side) {
  const int size = side.centre.z < 0 ? 16 : 512;
  const Daylight day = arena_daylight();
  Image image(size, size);
  for_each_cell({{0, 0}, {size, size}}, [&](GridPoint pixel) {
    const Vec3 direction = glm::normalize(side.direction((Vec2(pixel) + 0.5F) / Vec2(size)));
    image.at(pixel.x, pixel.y) = to_rgba({sky_color(direction, day, 1.5F / static_cast<float>(size)), 1});
  });
  return image;
}

}  // namespace orogen::q3
