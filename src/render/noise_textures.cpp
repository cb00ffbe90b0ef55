#include "render/noise_textures.h"

namespace orogen {
namespace {

// Gradient noise, near -1..1, that repeats every `period` cells.
float periodic_noise(Vec2 at, int period, uint32_t seed) {
  const glm::ivec2 cell(glm::floor(at));
  const Vec2 f = at - Vec2(cell);
  const auto corner = [&](int x, int y) {
    const uint32_t bits = hash((cell.x + x) & (period - 1), (cell.y + y) & (period - 1), seed);
    return glm::dot(Vec2(bits & 255U, (bits >> 8U) & 255U) / 127.5F - 1.0F, f - Vec2(x, y));
  };
  const Vec2 t = f * f * (3.0F - 2.0F * f);
  return 1.6F * glm::mix(glm::mix(corner(0, 0), corner(1, 0), t.x), glm::mix(corner(0, 1), corner(1, 1), t.x), t.y);
}

}  // namespace

TextureRef cloud_texture() {
  static const TextureRef texture = [] {
    constexpr int side = 512;
    Image image(side, side);
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        float sum = 0;
        float weight = 0.34F;
        for (int period = 4; period <= 128; period *= 2, weight *= 0.55F)
          sum += weight * periodic_noise(Vec2(x, y) * (static_cast<float>(period) / side), period, period);
        image.at(x, y) = Rgba(to_byte(0.5F + sum));
      }
    }
    return make_texture({.name = "built-in/clouds", .image = std::move(image), .mipmaps = false});
  }();
  return texture;
}

}  // namespace orogen
