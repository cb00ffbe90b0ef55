#include "art/field.h"

#include <bit>

namespace orogen::art {
namespace {

// Twice the size, by corner cutting, which tends to a quadratic spline.
Field doubled(const Field& small, size_t size) {
  Field large(size * size * 4);
  Field row(size + 2);
  for (size_t y = 0; y < size * 2; ++y) {
    const float* near = &small[y / 2 * size];
    const float* far = &small[((y / 2 + (y % 2 == 0 ? size - 1 : 1)) % size) * size];
    for (size_t x = 0; x < size; ++x) row[x + 1] = 0.75F * near[x] + 0.25F * far[x];
    row.front() = row[size];
    row.back() = row[1];
    float* out = &large[y * size * 2];
    for (size_t x = 0; x < size; ++x) {
      out[x * 2] = 0.75F * row[x + 1] + 0.25F * row[x];
      out[x * 2 + 1] = 0.75F * row[x + 1] + 0.25F * row[x + 2];
    }
  }
  return large;
}

}  // namespace

Field fractal(int largest, int smallest, float gain, uint32_t seed) {
  float power = 0;
  float strength = 1;
  for (int feature = largest; feature >= smallest; feature /= 2, strength *= gain) power += strength * strength;
  constexpr float deviation_of_smoothed_noise = 0.165F;
  strength = 1 / (std::sqrt(power) * deviation_of_smoothed_noise);
  int size = side / largest;
  Field field(static_cast<size_t>(size) * size);
  for (int feature = largest;; feature /= 2, size *= 2, strength *= gain) {
    const int count = feature >= smallest ? size * size : 0;
    for (int i = 0; i < count; ++i) field[i] += (hash01(i, feature, seed) - 0.5F) * strength;
    if (size == side) return field;
    field = doubled(field, size);
  }
}

Field blurred(const Field& field, int radius) {
  Field result(area);
  Field sums(side);
  const auto add_row = [&](int y, float sign) {
    const float* row = &field[wrapped(0, y)];
    for (int x = 0; x < side; ++x) sums[x] += sign * row[x];
  };
  for (int y = -radius; y < radius; ++y) add_row(y, 1);
  const float scale = 1.0F / ((2 * radius + 1) * (2 * radius + 1));
  for (int y = 0; y < side; ++y) {
    add_row(y + radius, 1);
    float sum = 0;
    for (int x = -radius; x <= radius; ++x) sum += sums[wrapped(x, 0)];
    for (int x = 0; x < side; ++x) {
      result[wrapped(x, y)] = sum * scale;
      sum += sums[wrapped(x + radius + 1, 0)] - sums[wrapped(x - radius, 0)];
    }
    add_row(y - radius, -1);
  }
  return result;
}

Plates::Plates(int columns, int rows, float jitter, uint32_t seed) : count_(columns, rows) {
  for (int y = -1; y <= rows; ++y) {
    for (int x = -1; x <= columns; ++x) {
      Random random(hash((x + columns) % columns, (y + rows) % rows, seed));
      const Vec2 regular(y % 2 == 0 ? 0.25F : 0.75F, 0.5F);
      const float own_number = random.unit();
      sites_.emplace_back(Vec2(x, y) + glm::mix(regular, Vec2{random.unit(), random.unit()}, jitter), own_number);
    }
  }
}

Plate Plates::at(Vec2 pixel) const {
  Vec2 point = pixel / float{side} + 2.0F;
  point = (point - Vec2(glm::ivec2(point))) * Vec2(count_);
  const size_t stride = count_.x + 2;
  const Vec3* first = &sites_[static_cast<size_t>(point.y) * stride + static_cast<size_t>(point.x)];
  // Positive floats sort as their bits do, so a site's place can ride in the lowest ones, and nothing branches.
  constexpr uint32_t place_bits = 0xFF;
  uint32_t least = UINT32_MAX;
  uint32_t second = UINT32_MAX;
  for (uint32_t row = 0; row < 3; ++row) {
    for (uint32_t column = 0; column < 3; ++column) {
      const auto place = static_cast<uint32_t>(row * stride + column);
      const float across = point.x - first[place].x;
      const float down = point.y - first[place].y;
      const uint32_t key = (std::bit_cast<uint32_t>(across * across + down * down) & ~place_bits) | place;
      second = std::min(second, std::max(least, key));
      least = std::min(least, key);
    }
  }
  const Vec3* nearest = first + (least & place_bits);
  const Vec2 cell = float{side} / Vec2(count_);
  return {
      nearest->z,
      (std::sqrt(std::bit_cast<float>(second)) - std::sqrt(std::bit_cast<float>(least))) * std::min(cell.x, cell.y) / 2,
      (point - Vec2(*nearest)) * cell};
}

}  // namespace orogen::art
