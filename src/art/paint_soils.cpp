// Loose ground: earth, sand, gravel and snow.
#include "art/patterns.h"

namespace orogen::art {
namespace {

// Many small ones and few large ones, gathered in drifts.
void scatter_stones(Canvas& canvas, int count, float smallest, float largest, float accent_share) {
  const Field drifts = canvas.noise(32, 16, 0.7F);
  Random& random = canvas.random;
  for (int i = 0; i < count; ++i) {
    const Vec2 at = random.pixel();
    if (drifts[wrapped(static_cast<int>(at.x), static_cast<int>(at.y))] < random.between(-2.5F, 1)) continue;
    const float size = random.unit();
    const Vec3 tint = glm::mix(canvas.base * 1.08F, canvas.accent, random.unit() * accent_share);
    canvas.stone(at, glm::mix(smallest, largest, size * size * size), canvas.varied(tint, 0.13F));
  }
}

// Wind ripples, from 0 in a trough to 1 on a crest, with one steep side.
float ripple(float phase) {
  const float t = phase + 64 - static_cast<int>(phase + 64);
  return t < 0.7F ? smoothstep(0, 0.7F, t) : smoothstep(1, 0.7F, t);
}

}  // namespace

void lay_soil(Canvas& canvas, const Vec3& soil) {
  const Field lumps = canvas.noise(32, 2, 0.62F);
  const Field stains = canvas.noise(32, 4, 0.9F);
  const Field grain = canvas.noise(2, 1, 0.8F);
  canvas.fill([&](size_t i, Vec2) {
    // Half-formed terraces read as trodden clods.
    const float clods = lumps[i] + 0.5F * smoothstep(0.1F, 0.4F, lumps[i]) + 0.5F * smoothstep(-0.8F, -0.5F, lumps[i]);
    canvas.height[i] = 0.9F * clods + 0.08F * grain[i] - 0.8F;
    canvas.color[i] = warmed(soil, 0.018F * stains[i]) * (0.99F + 0.025F * (clods - stains[i]) + 0.018F * grain[i]);
  });
}

Finish paint_dirt(Canvas& canvas) {
  lay_soil(canvas, canvas.base);
  scatter_stones(canvas, 1300, 1, 4, 1);
  return {.relief = 0.3F, .cavity = 0.07F, .gloss = 0.04F};
}

Finish paint_stony(Canvas& canvas) {
  lay_soil(canvas, canvas.base);
  scatter_stones(canvas, 2600, 1.5F, 8, 1);
  return {.relief = 0.36F, .cavity = 0.09F, .gloss = 0.08F};
}

Finish paint_gravel(Canvas& canvas) {
  lay_soil(canvas, canvas.base * 0.85F);
  scatter_stones(canvas, 7000, 3, 7, 1.2F);
  return {.relief = 0.32F, .cavity = 0.1F, .gloss = 0.2F};
}

Finish paint_cracked(Canvas& canvas) {
  lay_soil(canvas, canvas.base);
  const Plates plates(14, 14, 0.9F, canvas.random.seed());
  const Field across = canvas.noise(16, 4, 0.55F);
  const Field down = canvas.noise(16, 4, 0.55F);
  const Field opening = canvas.noise(32, 16, 0.7F);
  canvas.fill([&](size_t i, Vec2 at) {
    const Plate plate = plates.at(at + 1.8F * Vec2(across[i], down[i]));
    const float open = saturate(0.65F + 0.35F * opening[i]);
    const float crack = smoothstep(0.6F + 1.4F * open, 0, plate.edge) * open;
    canvas.color[i] = glm::mix(canvas.color[i] * (0.95F + 0.1F * plate.random), canvas.accent, crack);
    canvas.height[i] = 0.5F * canvas.height[i] - 1.6F * open * smoothstep(3, 0, plate.edge);
  });
  return {.relief = 0.3F, .cavity = 0.05F, .gloss = 0.04F};
}

Finish paint_mud(Canvas& canvas) {
  lay_soil(canvas, canvas.base);
  scatter_stones(canvas, 400, 1, 4, 0);
  const Field level = canvas.noise(32, 4, 0.6F);
  canvas.fill([&](size_t i, Vec2) {
    const float puddle = smoothstep(0.55F, 0.85F, level[i] - 0.2F * canvas.height[i]);
    const Vec3 damp = canvas.color[i] * (1 - 0.16F * smoothstep(-0.5F, 0.7F, level[i]));
    canvas.color[i] = glm::mix(damp, canvas.accent, puddle * 0.7F);
    canvas.height[i] = glm::mix(canvas.height[i], -1.5F, puddle);
  });
  return {.relief = 0.3F, .cavity = 0.06F, .gloss = 0.7F};
}

Finish paint_sand(Canvas& canvas) {
  const Field bends = canvas.noise(64, 16, 0.42F);
  const Field calm = canvas.noise(64, 16, 0.8F);
  const Field grain = canvas.noise(2, 1, 1.4F);
  canvas.fill([&](size_t i, Vec2 at) {
    const float crest =
        (ripple((at.x * 9 + at.y * 30) / side + 0.8F * bends[i]) - 0.5F) * saturate(0.55F + 0.3F * calm[i]);
    canvas.height[i] = 1.9F * crest + 0.05F * grain[i];
    canvas.color[i] = glm::mix(canvas.base, canvas.accent, 0.25F + 0.4F * crest) * (1 + 0.012F * (grain[i] + calm[i]));
  });
  scatter_stones(canvas, 150, 0.8F, 2.2F, 0.3F);
  return {.relief = 0.22F, .cavity = 0.04F, .gloss = 0.1F};
}

Finish paint_snow(Canvas& canvas) {
  const Field drifts = canvas.noise(64, 4, 0.5F);
  const Field bends = canvas.noise(64, 8, 0.5F);
  const Field grain = canvas.noise(2, 1, 1);
  canvas.fill([&](size_t i, Vec2 at) {
    const float crest = ripple((at.x * 5 + at.y * 9) / side + 0.7F * bends[i]) * saturate(0.5F + 0.4F * drifts[i]);
    canvas.height[i] = 2.2F * (drifts[i] + crest) + 0.05F * grain[i];
    const float glint = hash01(static_cast<int>(i), 7) > 0.996F ? 0.1F : 0;
    canvas.color[i] = glm::mix(canvas.base, canvas.accent, saturate(0.16F - 0.09F * drifts[i] - 0.15F * crest)) + glint;
  });
  return {.relief = 0.17F, .cavity = 0.025F, .gloss = 0.7F};
}

Finish paint_blight(Canvas& canvas) {
  lay_soil(canvas, canvas.base);
  const Field coarse = canvas.noise(32, 4, 0.5F);
  const Field fine = canvas.noise(16, 4, 0.5F);
  canvas.fill([&](size_t i, Vec2) {
    const float vein =
        std::max(smoothstep(0.25F, 0, std::abs(coarse[i])), 0.5F * smoothstep(0.2F, 0, std::abs(fine[i])));
    canvas.color[i] = glm::mix(canvas.color[i], canvas.accent, vein * saturate(0.45F + 0.2F * fine[i]));
    canvas.height[i] += 1.3F * vein;
  });
  scatter_stones(canvas, 500, 1, 5, 0.6F);
  return {.relief = 0.35F, .cavity = 0.08F, .gloss = 0.15F};
}

}  // namespace orogen::art
