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

TextureRef paint_melt() {
  const Field swirls = fractal(64, 4, 0.6F, 21);
  const Field veins = fractal(32, 4, 0.55F, 22);
  Image image(side, side);
  for (size_t i = 0; i < area; ++i) {
    const float heat = saturate(0.36F + 0.15F * swirls[i] + 0.4F / (1 + 5 * std::abs(veins[i])));
    image.pixels[i] = to_rgba({0.45F + 1.1F * heat, 0.95F * heat * heat + 0.04F, 0.5F * std::pow(heat, 5.0F), 1});
  }
  return make_texture({.name = "built-in/melt", .image = half_size(image)});
}

// Dark plates that redden towards their edges. They crowd into rafts, with open melt between.
TextureRef paint_crust() {
  const Plates plates(15, 15, 1, 23);
  const Field rafts = fractal(128, 32, 0.7F, 24);
  const Field wear = fractal(16, 2, 0.7F, 25);
  Image image(side, side);
  for (size_t i = 0; i < area; ++i) {
    const Vec2 at(i % side, i / side);
    const Vec2 wobble(wear[i], wear[(i + area / 3) % area]);
    const Plate plate = plates.at(at + 1.5F * wobble);
    const float gap = 1.2F + 13 * smoothstep(-0.3F, 1.5F, rafts[i]) * (0.5F + plate.random);
    const Vec3 cold = Vec3(0.17F, 0.10F, 0.09F) * (0.8F + 0.4F * plate.random + 0.15F * wear[i]);
    const Vec3 color = glm::mix(Vec3(0.72F, 0.13F, 0.02F), cold, smoothstep(gap - 1, gap + 6, plate.edge));
    image.pixels[i] = to_rgba({color, smoothstep(gap - 3.5F, gap + 1.5F, plate.edge)});
  }
  return make_texture({.name = "built-in/crust", .image = std::move(image)});
}

}  // namespace

Stages lava_stages(float scale) {
  static const TextureRef melt = paint_melt();
  static const TextureRef crust = paint_crust();
  const auto drifting = [&](const TextureRef& texture, float size, Vec2 turn, Vec2 drift) {
    const glm::mat2 matrix = glm::mat2(turn.x, turn.y, -turn.y, turn.x) * (scale / size);
    return Stage{.frames = {texture},
                 .motions = {{.matrix = matrix}, {.kind = CoordMotion::Kind::scroll, .offset = drift}}};
  };
  Stage plates = drifting(crust, 1, {0.8F, 0.6F}, {0.0022F, 0.0009F});
  plates.blend = blend_alpha;
  // The same rafts, far larger and fainter, hide the repeats.
  Stage cooling = drifting(crust, 5.3F, {0.28F, -0.96F}, {0.0003F, -0.0002F});
  cooling.blend = blend_alpha;
  cooling.alpha.scale = 0.38F;
  return {{drifting(melt, 0.61F, {1, 0}, {-0.006F, 0.011F}), plates, cooling}};
}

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
