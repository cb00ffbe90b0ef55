#include "render/noise_textures.h"

#include <array>
#include <span>

#include "core/parallel.h"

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
    parallel_for(side, [&](size_t row) {
      const auto y = static_cast<int>(row);
      for (int x = 0; x < side; ++x) {
        float sum = 0;
        float weight = 0.34F;
        for (int period = 4; period <= 128; period *= 2, weight *= 0.55F)
          sum += weight * periodic_noise(Vec2(x, y) * (static_cast<float>(period) / side), period, period);
        image.at(x, y) = Rgba(to_byte(0.5F + sum));
      }
    });
    return make_texture({.name = "built-in/clouds", .image = std::move(image), .mipmaps = false});
  }();
  return texture;
}

// A sum of sines whose wave numbers are whole, so that it repeats, and spread evenly over four octaves.
TextureRef wave_texture() {
  static const TextureRef texture = [] {
    constexpr int side = 256;
    constexpr int wave_count = 96;
    std::array<float, size_t{2} * side> sine{};
    for (size_t i = 0; i < sine.size(); ++i) sine[i] = std::sin(2 * pi * static_cast<float>(i) / side);
    std::vector<Vec3> sums(size_t{side} * side, Vec3(0));
    for (int wave = 0; wave < wave_count; ++wave) {
      const float number = 2.5F * std::exp2(4.0F * static_cast<float>(wave) / wave_count);
      const float angle = (hash01(wave, 1) + hash01(wave, 2) - 1) * 2.2F;
      const glm::ivec2 k(glm::round(number * Vec2(std::cos(angle), std::sin(angle))));
      const Vec2 slope = Vec2(k) / number * std::pow(number, -0.2F);
      const float height = std::pow(number, -1.1F);
      for (int y = 0; y < side; ++y) {
        uint32_t phase = hash(wave, 3) + k.y * y;
        for (Vec3& sum : std::span(sums).subspan(static_cast<size_t>(y) * side, side)) {
          sum += Vec3(slope * sine[phase % side + side / 4], height * sine[phase % side]);
          phase += k.x;
        }
      }
    }
    Image image(side, side);
    for (int i = 0; i < side * side; ++i) {
      const Vec2 at(i % side, i >> 8);
      const float froth = 0.5F + 0.3F * periodic_noise(at / 16.0F, 16, 1) + 0.3F * periodic_noise(at / 4.0F, 64, 2);
      image.pixels[i] = to_rgba(Vec4(0.5F + sums[i] * Vec3(0.048F, 0.048F, 0.15F), froth));
    }
    return make_texture({.name = "built-in/waves", .image = std::move(image)});
  }();
  return texture;
}

}  // namespace orogen
