#include "art/canvas.h"

#include <bit>

namespace orogen::art {
namespace {

// Scales each part of the picture towards the mean colour of the whole.
void even_out(std::vector<Vec3>& color) {
  constexpr int block = 32;
  constexpr int blocks = side / block;
  std::array<Vec3, size_t{blocks} * blocks> sums{};
  Vec3 total(0);
  for (size_t i = 0; i < area; ++i) sums[i / side / block * blocks + i % side / block] += color[i];
  for (const Vec3& sum : sums) total += sum;
  const auto at = [](int x, int y) { return (y + blocks) % blocks * blocks + (x + blocks) % blocks; };
  std::array<Vec3, size_t{blocks} * blocks> scales{};
  for (int i = 0; i < blocks * blocks; ++i) {
    Vec3 around(0);
    for (int near = 0; near < 9; ++near) around += sums[at(i % blocks + near % 3 - 1, i / blocks + near / 3 - 1)];
    scales[i] = (total / float{blocks * blocks} + 1.0F) / (around / 9.0F + 1.0F);
  }
  for (int y = 0; y < side; ++y) {
    const int row = (y + block / 2) / block;
    const float down = (y + block / 2) % block / float{block};
    for (int column = 0; column < blocks; ++column) {
      const Vec3 left = glm::mix(scales[at(column, row - 1)], scales[at(column, row)], down);
      const Vec3 right = glm::mix(scales[at(column + 1, row - 1)], scales[at(column + 1, row)], down);
      for (int x = 0; x < block; ++x) {
        color[wrapped(column * block + block / 2 + x, y)] *= glm::mix(left, right, x / float{block});
      }
    }
  }
}

}  // namespace

void Canvas::stroke(const Dab& from, const Dab& to) {
  // Walks along the longer axis, and covers a short run of the other at each step.
  const Vec2 span = to.at - from.at;
  const int along = std::abs(span.x) > std::abs(span.y) ? 0 : 1;
  const int steps = std::max(static_cast<int>(std::abs(span[along])), 1);
  const float slant = std::clamp(glm::length(span) / steps, 1.0F, 1.5F);
  const int start = static_cast<int>(from.at[along] + side);
  for (int step = 0; step <= steps; ++step) {
    const float t = static_cast<float>(step) / steps;
    const float middle = from.at[1 - along] + span[1 - along] * t + side;
    const float half = glm::mix(from.width, to.width, t) * slant / 2;
    const float top = glm::mix(from.height, to.height, t);
    const Vec3 tint = glm::mix(from.color, to.color, t);
    const int major = start + (span[along] < 0 ? -step : step);
    for (int minor = static_cast<int>(middle - half); minor < middle + half; ++minor) {
      const size_t i = along == 0 ? wrapped(major, minor) : wrapped(minor, major);
      const float cover = std::min<float>(minor + 1, middle + half) - std::max<float>(minor, middle - half);
      const float weight = top > height[i] ? cover : 0;
      color[i] += (tint - color[i]) * weight;
      height[i] += (top - height[i]) * weight;
    }
  }
}

void Canvas::stone(Vec2 at, float radius, const Vec3& tint) {
  std::array<Vec2, 6> facets{};
  const float turn = random.between(0, 2 * pi);
  const float squash = random.between(1, 1.5F);
  for (size_t i = 0; i < facets.size(); ++i) {
    const Vec2 outward = Random::heading(turn + (i + random.between(-0.3F, 0.3F)) * pi / 3);
    facets[i] = outward * (random.between(1.15F, 1.45F) * (i % 3 == 0 ? squash : 1) / radius);
  }
  const glm::ivec2 centre(at);
  const float ground = std::min(height[wrapped(centre.x, centre.y)], 1.5F);
  const int reach = static_cast<int>(radius) + 1;
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      const Vec2 offset = Vec2(centre.x + x, centre.y + y) + 0.5F - at;
      float rim = glm::length(offset) / radius;  // 1 at the outline.
      for (const Vec2 facet : facets) rim = std::max(rim, glm::dot(offset, facet));
      const size_t i = wrapped(centre.x + x, centre.y + y);
      const float top = ground + radius * 0.55F * (1 - rim * rim * rim) + 0.5F;
      const float cover = top > height[i] ? saturate((1 - rim) * radius + 0.5F) : 0;
      color[i] += (tint * (0.94F + 0.12F * hash01(x, y, centre.x)) - color[i]) * cover;
      height[i] += (top - height[i]) * cover;
    }
  }
}

Vec3 Canvas::varied(const Vec3& tint, float amount) {
  const float brightness = 1 + random.between(-amount, amount);
  return warmed(tint * brightness, random.between(-amount, amount) * 0.3F);
}

Image Canvas::finish(const Finish& how) {
  const Field surroundings = blurred(height, 4);
  for (int y = 0; y < side; ++y) {
    // Plain rows, which the compiler can work on several pixels at a time.
    std::array<float, side + 2> row{};
    std::array<float, side> lights{};
    std::copy_n(&height[wrapped(0, y)], side, &row[1]);
    row.front() = row[side];
    row.back() = row[1];
    const float* above = &height[wrapped(0, y - 1)];
    const float* below = &height[wrapped(0, y + 1)];
    const float* around = &surroundings[wrapped(0, y)];
    for (int x = 0; x < side; ++x) {
      const float east = row[x + 2] - row[x];
      const float down = below[x] - above[x];
      const float facing = (0.4F * east + 0.3F * down) / std::sqrt(1 + 0.25F * (east * east + down * down));
      const float hollow = std::min(std::max((row[x + 1] - around[x]) * how.cavity, -0.5F), 0.18F);
      lights[x] = std::max(facing * how.relief + hollow, -0.7F);
    }
    // Light is warm and shade is cool.
    for (int x = 0; x < side; ++x) color[wrapped(x, y)] *= 1.0F + lights[x] * Vec3(1.06F, 1, 0.88F);
  }
  even_out(color);
  Image image(side, side);
  // The brightest facets take most of the gloss, so that a highlight breaks into glints.
  const auto gloss = [&, per_green = 1 / std::max(base.g, 0.1F)](float green) {
    const float square = green * per_green * green * per_green;
    return 0.8F * how.gloss * square * square;
  };
  const auto byte = [](float value) { return std::min(std::max(static_cast<int>(value * 255), 0), 255); };
  std::ranges::transform(color, image.pixels.begin(), [&](const Vec3& pixel) {
    return std::bit_cast<Rgba>(byte(pixel.r) | byte(pixel.g) << 8 | byte(pixel.b) << 16 | byte(gloss(pixel.g)) << 24);
  });
  return image;
}

}  // namespace orogen::art
