#include "render/noise_textures.h"

#include <array>
#include <span>
#include <utility>

#include "core/parallel.h"

namespace orogen {
namespace {

// Adds one row of gradient noise, near -weight..weight, with `period` cells across a square image that wide.
void add_periodic_noise(std::span<float> row, int y, int period, uint32_t seed, float weight) {
  const int cell_pixels = static_cast<int>(row.size()) / period;
  const float pixel = 1 / static_cast<float>(cell_pixels);
  const auto eased = [](float share) { return share * share * (3 - 2 * share); };
  const float down = static_cast<float>(y % cell_pixels) * pixel;
  // Along the row, a column of the lattice gives a line: its slope, and its value at the column.
  const auto line_at = [&](int column) {
    const auto corner = [&](int below) {
      const uint32_t bits = hash(column & (period - 1), (y / cell_pixels + below) & (period - 1), seed);
      return (Vec2(bits & 255U, (bits >> 8U) & 255U) / 127.5F - 1.0F) * Vec2(1, down - static_cast<float>(below));
    };
    return glm::mix(corner(0), corner(1), eased(down)) * (1.6F * weight);
  };
  Vec2 right = line_at(0);
  for (int column = 0; column < period; ++column) {
    const Vec2 left = std::exchange(right, line_at(column + 1));
    for (int x = 0; x < cell_pixels; ++x) {
      const float across = static_cast<float>(x) * pixel;
      row[column * cell_pixels + x] +=
          glm::mix(left.x * across + left.y, right.x * (across - 1) + right.y, eased(across));
    }
  }
}

}  // namespace

TextureRef cloud_texture() {
  static const TextureRef texture = [] {
    constexpr int side = 512;
    Image image(side, side);
    parallel_for(side, [&](size_t row) {
      const auto y = static_cast<int>(row);
      std::array<float, side> sums{};
      float weight = 0.34F;
      for (int period = 4; period <= 128; period *= 2, weight *= 0.55F)
        add_periodic_noise(sums, y, period, period, weight);
      for (int x = 0; x < side; ++x) image.at(x, y) = Rgba(to_byte(0.5F + sums[x]));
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
    // The sine and cosine of a sum of angles come from those of its parts, so that a row needs no table and no branch.
    struct Sine {
      std::array<float, side> sin, cos;
      Vec3 weights;
      int rate_down;
      uint32_t phase;
    };
    std::array<float, side> turn{};
    for (int i = 0; i < side; ++i) turn[i] = std::sin(2 * pi * static_cast<float>(i) / side);
    const auto sin_of = [&](uint32_t phase) { return turn[phase % side]; };
    const auto cos_of = [&](uint32_t phase) { return sin_of(phase + side / 4); };
    std::vector<Sine> sines(wave_count);
    for (int wave = 0; wave < wave_count; ++wave) {
      const float number = 2.5F * std::exp2(4.0F * static_cast<float>(wave) / wave_count);
      const float angle = (hash01(wave, 1) + hash01(wave, 2) - 1) * 2.2F;
      const glm::ivec2 k(glm::round(number * Vec2(std::cos(angle), std::sin(angle))));
      Sine& sine = sines[wave];
      sine.weights = {Vec2(k) / number * std::pow(number, -0.2F) * 0.048F, std::pow(number, -1.1F) * 0.15F};
      sine.rate_down = k.y;
      sine.phase = hash(wave, 3);
      for (int x = 0; x < side; ++x) {
        sine.sin[x] = sin_of(k.x * x);
        sine.cos[x] = cos_of(k.x * x);
      }
    }
    Image image(side, side);
    for (int y = 0; y < side; ++y) {
      std::array<std::array<float, side>, 4> sums{};  // Two slopes, the height and froth.
      for (const Sine& sine : sines) {
        const float row_sin = sin_of(sine.phase + sine.rate_down * y);
        const float row_cos = cos_of(sine.phase + sine.rate_down * y);
        for (int x = 0; x < side; ++x) {
          const float slope = row_cos * sine.cos[x] - row_sin * sine.sin[x];
          sums[0][x] += sine.weights.x * slope;
          sums[1][x] += sine.weights.y * slope;
          sums[2][x] += sine.weights.z * (row_sin * sine.cos[x] + row_cos * sine.sin[x]);
        }
      }
      add_periodic_noise(sums[3], y, 16, 1, 0.3F);
      add_periodic_noise(sums[3], y, 64, 2, 0.3F);
      for (int x = 0; x < side; ++x)
        image.at(x, y) = to_rgba(0.5F + Vec4(sums[0][x], sums[1][x], sums[2][x], sums[3][x]));
    }
    return make_texture({.name = "built-in/waves", .image = std::move(image)});
  }();
  return texture;
}

}  // namespace orogen
