// Solid ground: rock, ice, lava and paving.
#include "art/patterns.h"

namespace orogen::art {
namespace {

// A second and third random number from a plate's own.
Vec2 tilt_of(const Plate& plate) {
  const Vec2 scaled = plate.random * Vec2(61, 1723);
  return (scaled - Vec2(glm::ivec2(scaled))) * 2.0F - 1.0F;
}

// Bends straight lines by about `pixels`.
class Wobble {
 public:
  Wobble(Canvas& canvas, float pixels) : across_(canvas.noise(32, 2, 0.55F)), pixels_(pixels) {}
  Vec2 operator()(Vec2 at) const {
    const glm::ivec2 pixel(at);
    return at + pixels_ * Vec2(across_[wrapped(pixel.x, pixel.y)], across_[wrapped(pixel.x + 200, pixel.y + 170)]);
  }

 private:
  Field across_;
  float pixels_;
};

// Large slabs at their own angles, chipped into smaller facets, with cracks that open and close.
void carve_rock(Canvas& canvas, const Plates& slabs, const Plates& chips) {
  const Wobble wobble(canvas, 3.5F);
  const Field wear = canvas.noise(32, 1, 0.68F);
  const Field opening = canvas.noise(32, 16, 0.8F);
  // In a pass of their own: a search that waits for another keeps the processor from overlapping pixels.
  std::vector<Plate> slab_at(area);
  canvas.fill_in_parallel([&](size_t i, Vec2 at) { slab_at[i] = slabs.at(wobble(at)); });
  canvas.fill_in_parallel([&](size_t i, Vec2 at) {
    const Plate& slab = slab_at[i];
    const Plate chip = chips.at(wobble(at) + tilt_of(slab) * 200.0F);
    const float open = saturate(0.35F + 0.55F * opening[i]);
    // Each facet is the side of a low pyramid, so that neighbours meet in a crease and not a step.
    canvas.height[i] = slab.edge * (0.12F + 0.3F * slab.random) + chip.edge * 0.6F * tilt_of(chip).x + wear[i] -
                       5 * open * smoothstep(6, -2, slab.edge);
    const float shade = 0.88F + 0.12F * slab.random + 0.13F * chip.random + 0.045F * wear[i];
    canvas.color[i] = warmed(canvas.base, 0.025F * tilt_of(slab).x + 0.012F * opening[i]) *
                      (shade - 0.25F * open * smoothstep(1.6F, 0, slab.edge));
  });
}

// Rectangles in rows, each row moved along by `shift` of one.
Plate course_at(Vec2 pixel, Vec2 size, float shift) {
  const glm::ivec2 count(float{side} / size);
  Vec2 point = (pixel + float{side}) / size;
  point.x += shift * (static_cast<int>(point.y) % 2);
  const glm::ivec2 cell(point);
  const Vec2 offset = (point - Vec2(cell) - 0.5F) * size;
  const Vec2 inside = size / 2.0F - glm::abs(offset);
  const float rounding = std::max(4 - std::abs(inside.x - inside.y), 0.0F);
  return {hash01(cell.x % count.x, cell.y % count.y), std::min(inside.x, inside.y) - rounding * rounding / 16, offset};
}

struct Paving {
  float joint = 1;   // Half its width, in pixels.
  float bevel = 3;   // Pixels over which a stone rises.
  float wobble = 1;  // Pixels.
  float wear = 1;
};

template <class Layout>
void pave(Canvas& canvas, const Paving& how, const Layout& layout) {
  const Wobble wobble(canvas, how.wobble);
  const Field wear = canvas.noise(32, 1, 0.72F);
  canvas.fill_in_parallel([&](size_t i, Vec2 at) {
    const Plate stone = layout(wobble(at));
    const Vec2 tilt = tilt_of(stone);
    const float edge = stone.edge - how.joint - 0.35F * how.wear * wear[i];
    const float rise = 1 - saturate(edge / how.bevel);
    canvas.height[i] =
        (1 - rise * rise) * (0.55F * how.bevel + 0.03F * glm::dot(stone.offset, tilt)) + 0.45F * how.wear * wear[i];
    const Vec3 face = warmed(canvas.base, 0.025F * tilt.y) * (0.9F + 0.2F * stone.random + 0.03F * how.wear * wear[i]);
    canvas.color[i] = glm::mix(canvas.accent * (1.15F + 0.1F * wear[i]), face, smoothstep(-0.8F, 0.8F, edge));
  });
}

}  // namespace

Finish paint_rock(Canvas& canvas) {
  const Plates chips(15, 19, 1, canvas.random.seed());
  carve_rock(canvas, Plates(6, 7, 1, canvas.random.seed()), chips);
  const Field growth = canvas.noise(32, 2, 0.8F);
  canvas.fill([&](size_t i, Vec2) {
    const float cover = smoothstep(0.3F, 1.1F, growth[i] - 0.16F * canvas.height[i]);
    canvas.color[i] = glm::mix(canvas.color[i], canvas.accent, 0.85F * cover);
  });
  return {.relief = 0.55F, .cavity = 0.07F, .gloss = 0.28F};
}

Finish paint_cliff(Canvas& canvas) {
  const Plates chips(12, 36, 1, canvas.random.seed());
  carve_rock(canvas, Plates(9, 5, 0.95F, canvas.random.seed()), chips);
  const Field bends = canvas.noise(64, 8, 0.5F);
  const Field strata = canvas.noise(16, 4, 0.8F);
  canvas.fill([&](size_t i, Vec2 at) {
    const float band = strata[wrapped(0, static_cast<int>(at.y + side + 5 * bends[i]))];
    canvas.color[i] *= glm::mix(Vec3(1), (canvas.accent + 0.01F) / (canvas.base + 0.01F), 0.5F * saturate(band));
    canvas.height[i] += 0.6F * band;
  });
  return {.relief = 0.5F, .cavity = 0.07F, .gloss = 0.4F};
}

Finish paint_ice(Canvas& canvas) {
  const Plates floes(6, 6, 1, canvas.random.seed());
  const Plates depths(13, 11, 1, canvas.random.seed());
  const Wobble wobble(canvas, 2);
  const Field frost = canvas.noise(32, 1, 0.75F);
  const Field opening = canvas.noise(32, 16, 0.8F);
  canvas.fill([&](size_t i, Vec2 at) {
    const Plate floe = floes.at(wobble(at));
    const Plate deep = depths.at(wobble(at));
    const float crack = smoothstep(1.3F, 0, floe.edge) * 0.6F + smoothstep(12, -6, floe.edge) * 0.3F +
                        smoothstep(2, -1, deep.edge) * 0.3F;
    const float white = crack * saturate(0.65F + 0.35F * opening[i]) + 0.2F * smoothstep(-0.5F, 2.5F, frost[i]);
    canvas.color[i] = glm::mix(canvas.base * (0.9F + 0.07F * (floe.random + deep.random)), canvas.accent, white);
    canvas.height[i] = 0.3F * frost[i] + 2 * floe.random;
  });
  return {.relief = 0.1F, .cavity = 0.01F, .gloss = 0.95F};
}

Finish paint_lava(Canvas& canvas) {
  const Plates crust(11, 11, 1, canvas.random.seed());
  const Wobble wobble(canvas, 4);
  const Field wear = canvas.noise(16, 2, 0.7F);
  const Field flow = canvas.noise(32, 8, 0.6F);
  canvas.fill([&](size_t i, Vec2 at) {
    const float edge = crust.at(wobble(at)).edge + 0.7F * wear[i];
    const float heat = smoothstep(std::max(9 + 4 * flow[i], 2.0F), -3, edge);
    const Vec3 glow = canvas.accent * Vec3(std::min(heat * 2.2F, 1.0F), heat * heat * 1.6F, heat * heat * heat * 2);
    canvas.color[i] = glm::max(canvas.base * (0.9F + 0.12F * wear[i]), glow);
    canvas.height[i] = smoothstep(0.4F, 0, heat) * (2 + wear[i]);
  });
  return {.relief = 0.35F, .cavity = 0.02F, .gloss = 0.1F};
}

Finish paint_cobbles(Canvas& canvas) {
  const Plates stones(20, 22, 0.55F, canvas.random.seed());
  pave(canvas, {.joint = 0.9F, .bevel = 6}, [&](Vec2 at) { return stones.at(at); });
  return {.relief = 0.32F, .cavity = 0.06F, .gloss = 0.3F};
}

Finish paint_flagstones(Canvas& canvas) {
  const Plates stones(10, 10, 0.85F, canvas.random.seed());
  pave(canvas, {.joint = 1.2F, .wobble = 1.5F, .wear = 1.2F}, [&](Vec2 at) { return stones.at(at); });
  return {.relief = 0.36F, .cavity = 0.07F, .gloss = 0.3F};
}

Finish paint_bricks(Canvas& canvas) {
  pave(canvas, {.joint = 0.8F, .wobble = 0.5F}, [](Vec2 at) { return course_at(at, {32, 16}, 0.5F); });
  return {.relief = 0.3F, .cavity = 0.05F, .gloss = 0.25F};
}

Finish paint_blocks(Canvas& canvas) {
  pave(canvas, {.bevel = 4, .wobble = 0.8F, .wear = 1.3F}, [](Vec2 at) { return course_at(at, {64, 32}, 0.5F); });
  return {.relief = 0.36F, .cavity = 0.06F, .gloss = 0.25F};
}

Finish paint_tiles(Canvas& canvas) {
  pave(canvas, {.wobble = 0.4F, .wear = 0.9F}, [](Vec2 at) { return course_at(at, {64, 64}, 0); });
  return {.relief = 0.32F, .cavity = 0.06F, .gloss = 0.35F};
}

Finish paint_marble(Canvas& canvas) {
  const Field veins = canvas.noise(64, 2, 0.55F);
  const Field clouds = canvas.noise(32, 4, 0.7F);
  canvas.fill([&](size_t i, Vec2 at) {
    const Plate slab = course_at(at, {128, 128}, 0);
    const glm::ivec2 cut(at + (tilt_of(slab) + 1.0F) * 256.0F);  // Each slab is cut from another part of the block.
    const float vein = std::abs(veins[wrapped(cut.x, cut.y)]);
    const float dark = 0.4F * smoothstep(0.1F, 0, vein) + 0.25F * smoothstep(0.6F, 0, vein) + 0.07F * clouds[i];
    canvas.color[i] = glm::mix(canvas.base, canvas.accent, saturate(dark)) * (0.96F + 0.08F * slab.random);
    canvas.height[i] = 2 * smoothstep(0, 2.5F, slab.edge);
  });
  return {.relief = 0.25F, .cavity = 0.16F, .gloss = 0.85F};
}

}  // namespace orogen::art
