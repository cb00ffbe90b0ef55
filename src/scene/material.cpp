#include "scene/material.h"

namespace orogen {
namespace {

constexpr int wave_steps = 1024;

float fraction(double value) { return static_cast<float>(value - std::floor(value)); }

// Scales and turns about the middle of the texture.
glm::mat3x2 about_centre(const glm::mat2& linear) { return {linear[0], linear[1], Vec2(0.5F) - linear * Vec2(0.5F)}; }

}  // namespace

// Waves advance in 1024 steps, and the sine closes its period a step early, as Quake 3's tables do.
float Wave::at(double seconds) const {
  if (shape == Shape::noise) {
    const double place = std::fmod((seconds + phase) * frequency, 65536);
    return base + amplitude * (std::isfinite(place) ? value_noise({static_cast<float>(place), 0}) : 0);
  }
  const double turns = std::trunc((phase + seconds * frequency) * wave_steps) / wave_steps;
  const float x = std::isfinite(turns) ? fraction(turns) : 0;
  float value = 0;
  switch (shape) {
    case Shape::square: value = x < 0.5F ? 1 : -1; break;
    case Shape::triangle: value = x < 0.25F ? 4 * x : x < 0.75F ? 2 - 4 * x : 4 * x - 4; break;
    case Shape::sawtooth: value = x; break;
    case Shape::inverse_sawtooth: value = 1 - x; break;
    default: value = std::sin(2 * pi * x * wave_steps / (wave_steps - 1));
  }
  return base + amplitude * value;
}

float Lightmap::level_at(double seconds) const {
  if (levels.empty()) return 1;
  const double place = fraction(seconds * 10 / static_cast<double>(levels.size())) * static_cast<double>(levels.size());
  const size_t step = floor_within(place, 0, static_cast<int>(levels.size()) - 1);
  return glm::mix(levels[step], levels[(step + 1) % levels.size()], fraction(place));
}

glm::mat3x2 motion_matrix(const CoordMotion& motion, double seconds) {
  switch (motion.kind) {
    case CoordMotion::Kind::transform: return {motion.matrix[0], motion.matrix[1], motion.offset};
    case CoordMotion::Kind::scroll:
      return {Vec2(1, 0), Vec2(0, 1), Vec2(fraction(motion.offset.x * seconds), fraction(motion.offset.y * seconds))};
    case CoordMotion::Kind::rotate: {
      const float turns = fraction(std::trunc(-motion.degrees_per_second * seconds * wave_steps / 360) / wave_steps);
      const float sine = Wave{.amplitude = 1, .phase = turns}.at(0);
      const float cosine = Wave{.amplitude = 1, .phase = turns + 0.25F}.at(0);
      return about_centre({cosine, sine, -sine, cosine});
    }
    case CoordMotion::Kind::stretch: return about_centre(glm::mat2(1 / motion.wave.at(seconds)));
    case CoordMotion::Kind::turbulence: break;
  }
  return glm::mat3x2(1);
}

const TextureRef& frame_at(const Stage& stage, double seconds) {
  static const TextureRef white;
  if (stage.frames.empty()) return white;
  const int count = static_cast<int>(stage.frames.size());
  return stage.frames[floor_within(std::fmod(seconds * stage.frames_per_second, count), 0, count - 1)];
}

}  // namespace orogen
