// The surfaces of water, lava and slime, and foam.
#include <fmt/format.h>

#include "art/art.h"
#include "art/field.h"
#include "core/once.h"

namespace orogen::art {
namespace {

struct LiquidColors {
  uint32_t trough;
  uint32_t body;
  uint32_t crest;
};

LiquidColors colors_of(LiquidKind kind) {
  switch (kind) {
    case LiquidKind::ocean: return {0x1C5078, 0x27648C, 0x6CA4BE};
    case LiquidKind::lava: return {0x5A1408, 0xD8480E, 0xFFD052};
    case LiquidKind::slime: return {0x285414, 0x4C8C22, 0xA6D648};
    case LiquidKind::none:
    case LiquidKind::water: break;
  }
  return {0x357E90, 0x428EA0, 0x94CCD4};
}

// Two noises that trade places, so that the pattern they make moves and then comes back.
class Swell {
 public:
  Swell(int largest, int size, uint32_t seed) {
    const Field first = fractal(largest, 8, 0.45F, seed);
    const Field second = fractal(largest, 8, 0.45F, seed + 1);
    const int step = side / size;
    for (int i = 0; i < size * size; ++i) {
      const size_t at = wrapped(i % size * step, i / size * step);
      phases_.emplace_back(first[at], second[at]);
    }
  }
  [[nodiscard]] float at(size_t pixel, Vec2 turn) const { return glm::dot(phases_[pixel], turn); }

 private:
  std::vector<Vec2> phases_;
};

std::vector<TextureRef> paint_liquid(LiquidKind kind, int count) {
  const int size = count > 24 ? 128 : 256;
  const Swell slow(32, size, 1);
  const Swell quick(16, size, 3);
  const LiquidColors colors = colors_of(kind);
  // Crests are where the swell passes through zero: a net of bright lines.
  std::array<Rgba, 256> ramp{};
  for (size_t i = 0; i < ramp.size(); ++i) {
    const Vec3 low = glm::mix(rgb(colors.trough), rgb(colors.body), smoothstep(0, 130, i));
    ramp[i] = to_rgba({glm::mix(low, rgb(colors.crest), smoothstep(110, 300, i)), 1});
  }
  const auto crest = [](float swell) { return 1 / (1 + 2.5F * std::abs(swell)); };
  std::vector<TextureRef> frames;
  for (int frame = 0; frame < count; ++frame) {
    const Vec2 once = Random::heading(2 * pi * frame / count);
    const Vec2 twice = Random::heading(-4 * pi * frame / count);
    Image image(size, size);
    for (size_t i = 0; i < image.pixels.size(); ++i) {
      image.pixels[i] = ramp[static_cast<size_t>(140 * crest(slow.at(i, once)) + 110 * crest(quick.at(i, twice)))];
    }
    frames.push_back(make_texture(
        {.name = fmt::format("built-in/liquid{}-{:02}", static_cast<int>(kind), frame), .image = std::move(image)}));
  }
  return frames;
}

}  // namespace

std::vector<TextureRef> liquid_frames(LiquidKind kind, int count) {
  static Once<std::pair<LiquidKind, int>, std::vector<TextureRef>> loops;
  return loops.get({kind, count}, [&] { return paint_liquid(kind, std::max(count, 1)); });
}

TextureRef foam_texture() {
  static const TextureRef foam = [] {
    const Field lace = fractal(32, 8, 0.6F, 5);
    const Field patches = fractal(64, 8, 0.7F, 6);
    Image image(side, side);
    for (size_t i = 0; i < area; ++i) {
      const float alpha =
          smoothstep(0.75F, 0, std::abs(lace[i]) - 0.3F * patches[i]) * saturate(0.7F + 0.3F * patches[i]);
      image.pixels[i] = to_rgba({0.95F, 0.98F, 1, alpha});
    }
    return make_texture({.name = "built-in/foam", .image = half_size(image)});
  }();
  return foam;
}

}  // namespace orogen::art
