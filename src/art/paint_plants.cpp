// Ground that is covered in growing things.
#include "art/patterns.h"

namespace orogen::art {
namespace {

float value_under(const Field& field, Vec2 pixel) {
  return field[wrapped(static_cast<int>(pixel.x), static_cast<int>(pixel.y))];
}

// Blades that fan out from one root, dark at the foot and light at the tip.
void paint_tuft(Canvas& canvas, Vec2 root, float lean, float length, const Vec3& tint, const Vec3& tip, int blades) {
  Random& random = canvas.random;
  const float lift = random.between(0.5F, 2);
  for (int blade = 0; blade < blades; ++blade) {
    const Vec2 way = Random::heading(lean + random.between(-1, 1));
    const float reach = length * random.between(0.55F, 1.2F);
    const float shade = random.between(0.88F, 1.14F);
    const Vec2 foot = root + way * random.between(0, 2.5F);
    canvas.stroke({foot, 2, tint * (shade * 0.8F), lift}, {foot + way * reach, 0.6F, tip * shade, lift + reach * 0.3F});
  }
}

void paint_leaf(Canvas& canvas, Vec2 stalk, Vec2 way, float length, const Vec3& tint, float height) {
  const Dab widest{stalk + way * (length * 0.4F), length * 0.55F, tint, height + 0.8F};
  canvas.stroke({stalk, 1, tint * 0.8F, height}, widest);
  canvas.stroke(widest, {stalk + way * length, 0.6F, tint * 1.15F, height + 1});
}

void lay_turf(Canvas& canvas, int tufts) {
  const Field clumps = canvas.noise(32, 8, 0.9F);
  const Field dryness = canvas.noise(32, 8, 0.8F);
  const Field wind = canvas.noise(64, 16, 0.7F);
  const Field grain = canvas.noise(4, 1, 0.8F);
  canvas.fill([&](size_t i, Vec2) {
    canvas.color[i] = warmed(canvas.base, 0.04F * dryness[i]) * (0.86F + 0.04F * clumps[i] + 0.05F * grain[i]);
    canvas.height[i] = 0.25F * grain[i];
  });
  for (int tuft = 0; tuft < tufts; ++tuft) {
    const Vec2 root = canvas.random.pixel();
    const float vigour = value_under(clumps, root);
    const float dry = saturate(0.16F + 0.13F * value_under(dryness, root) + canvas.random.between(-0.15F, 0.15F));
    const Vec3 tint = canvas.varied(canvas.base, 0.08F) * (1 + 0.045F * vigour);
    paint_tuft(canvas, root, -pi / 2 + 0.7F * value_under(wind, root), 9 + 1.6F * vigour, tint,
               glm::mix(tint * 1.1F, canvas.accent, dry), 5);
  }
}

}  // namespace

Finish paint_grass(Canvas& canvas) {
  lay_turf(canvas, 4600);
  return {.relief = 0.12F, .cavity = 0.045F};
}

Finish paint_tufts(Canvas& canvas) {
  lay_soil(canvas, canvas.base);
  const Field cover = canvas.noise(32, 8, 0.9F);
  canvas.fill([&](size_t i, Vec2) {
    canvas.color[i] = glm::mix(canvas.color[i], canvas.accent * 0.85F, 0.6F * smoothstep(-0.9F, 0.9F, cover[i]));
  });
  for (int tuft = 0; tuft < 5200; ++tuft) {
    const Vec2 root = canvas.random.pixel();
    if (value_under(cover, root) < canvas.random.between(-1.1F, 1)) continue;
    const Vec3 tint = canvas.varied(canvas.accent, 0.12F);
    paint_tuft(canvas, root, canvas.random.between(-2.4F, -0.7F), 7.5F, tint, warmed(tint * 1.15F, 0.06F), 5);
  }
  return {.relief = 0.16F, .cavity = 0.05F};
}

Finish paint_leaves(Canvas& canvas) {
  lay_turf(canvas, 1500);
  const Field drifts = canvas.noise(32, 16, 0.8F);
  Random& random = canvas.random;
  for (int leaf = 0; leaf < 4200; ++leaf) {
    const Vec2 stalk = random.pixel();
    const float fallen = saturate(0.3F + 0.2F * value_under(drifts, stalk) + random.between(-0.45F, 0.45F));
    const Vec3 tint = canvas.varied(glm::mix(canvas.base * 1.08F, canvas.accent, fallen), 0.14F);
    const Vec2 way = random.direction();
    const float length = random.between(6, 11);
    paint_leaf(canvas, stalk, way, length, tint, random.between(1.5F, 4));
  }
  return {.relief = 0.16F, .cavity = 0.06F};
}

Finish paint_vines(Canvas& canvas) {
  lay_soil(canvas, glm::mix(canvas.base, canvas.accent * 0.6F, 0.4F));
  Random& random = canvas.random;
  for (int vine = 0; vine < 230; ++vine) {
    Dab end{random.pixel(), random.between(2, 4), canvas.varied(glm::mix(canvas.base, canvas.accent, 0.6F), 0.15F),
            random.between(2, 4)};
    float angle = random.between(0, 2 * pi);
    float curl = 0;
    for (int joint = 0; joint < 16; ++joint) {
      const Dab start = end;
      curl = curl * 0.8F + random.between(-0.3F, 0.3F);
      angle += curl;
      end.at += Random::heading(angle) * 6.0F;
      end.width *= 0.95F;
      canvas.stroke(start, end);
      const Vec3 tint = canvas.varied(canvas.accent, 0.2F);
      paint_leaf(canvas, end.at, Random::heading(angle + (joint % 2 == 0 ? 1 : -1)), random.between(5, 10), tint,
                 end.height + 0.5F);
    }
  }
  return {.relief = 0.2F, .cavity = 0.07F};
}

Finish paint_crops(Canvas& canvas) {
  constexpr int spacing = 32;
  lay_soil(canvas, canvas.base);
  canvas.fill([&](size_t i, Vec2 at) { canvas.height[i] -= 5 * std::abs(std::sin(at.y * pi / spacing)); });
  for (int plant = 0; plant < 2600; ++plant) {
    Vec2 root = canvas.random.pixel();
    root.y = std::floor(root.y / spacing) * spacing + canvas.random.between(-2, 4);
    const Vec3 tint = canvas.varied(canvas.accent, 0.15F);
    paint_tuft(canvas, root, canvas.random.between(-2.6F, -0.5F), 9, tint * 0.9F, warmed(tint * 1.15F, 0.08F), 5);
  }
  return {.relief = 0.22F, .cavity = 0.06F};
}

}  // namespace orogen::art
