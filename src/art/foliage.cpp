#include "art/foliage.h"

#include <fmt/format.h>

#include "art/canvas.h"

namespace orogen::art {
namespace {

constexpr float foliage_pixels = side * foliage_width;
constexpr float unpainted = -1;  // The height of the background.

// Takes a point in 0..1 of the foliage's part of the texture.
Vec2 foliage_pixel(Vec2 point) { return point * Vec2(foliage_pixels, side); }

void paint_spray(Canvas& canvas) {
  Random& random = canvas.random;
  for (int bunch = 0; bunch < 70; ++bunch) {
    const float out = std::sqrt((70 - bunch) / 70.0F);
    const Vec2 middle = 0.5F + Random::heading(bunch * 2.4F) * (out * random.between(0.28F, 0.36F));
    const float light = random.between(0.82F, 1.15F);
    for (int leaf = 0; leaf < 26; ++leaf) {
      const Vec2 way = random.direction();
      const float reach = random.between(0, 0.07F);
      const Vec2 stalk = foliage_pixel(middle + way * reach);
      const float height = bunch + random.unit() + 1;
      const Vec3 tint =
          canvas.varied(glm::mix(canvas.base, canvas.accent, saturate(0.4F - 6 * reach * way.y)), 0.12F) * light;
      const Dab widest{stalk + way * 11.0F, 16, tint, height};
      canvas.stroke({stalk, 4, tint * 0.75F, height}, widest);
      canvas.stroke(widest, {stalk + way * 27.0F, 2, tint * 1.12F, height});
    }
  }
}

// Repeats across, so that it can go round a cone.
void paint_boughs(Canvas& canvas, bool snowy) {
  Random& random = canvas.random;
  for (int row = 0; row < 7; ++row) {
    for (int bough = 0; bough < 6; ++bough) {
      const float tip_y = 0.9F - row * 0.125F + random.between(-0.07F, 0.03F);
      const Vec2 tip((bough + 0.5F * (row % 2) + random.between(-0.2F, 0.2F)) / 6, tip_y);
      const float light = random.between(0.85F, 1.12F);
      for (int needle = 0; needle < 70; ++needle) {
        const float back = random.unit();  // From the tip towards the trunk.
        const Vec2 root(tip.x, tip.y - back * 0.3F);
        const Vec2 way = Vec2(random.between(-1, 1) * (0.03F + 0.11F * back), 0.06F);
        if (root.y < 0.02F) continue;
        const bool under_snow = snowy && back > 0.12F && random.unit() < 0.75F && row > 0;
        const Vec3 tint =
            under_snow ? Vec3(0.86F, 0.9F, 0.96F) * (1 - 0.2F * back)
                       : canvas.varied(glm::mix(canvas.accent, canvas.base, saturate(back * 1.8F)), 0.12F) * light;
        const float height = row * 2 + 2 - back + (under_snow ? 0.6F : 0);
        for (const float shift : {-1.0F, 0.0F, 1.0F}) {
          const Vec2 from = root + Vec2(shift, 0);
          if (std::max(from.x, from.x + way.x) < 0 || std::min(from.x, from.x + way.x) > 1) continue;
          const auto inside = [](Vec2 point) { return foliage_pixel(glm::clamp(point, 0.0F, 1.0F)); };
          canvas.stroke({inside(from), 11, tint * 0.85F, height}, {inside(from + way), 3, tint * 1.1F, height});
        }
      }
    }
  }
  // The shade between the boughs.
  canvas.fill([&](size_t i, Vec2 at) {
    if (at.y > side * 0.68F || canvas.height[i] > 0) return;
    canvas.color[i] = canvas.base * 0.6F;
    canvas.height[i] = 1;
  });
}

void paint_frond(Canvas& canvas) {
  for (int leaflet = 0; leaflet < 44; ++leaflet) {
    const float along = 0.03F + leaflet / 54.0F;
    const float reach = 0.47F * std::sin(0.45F + along * 2.9F);
    const Vec3 tint = canvas.varied(canvas.base, 0.15F);
    canvas.stroke(
        {foliage_pixel({0.5F, along}), 24, tint, 1.0F + leaflet},
        {foliage_pixel({0.5F + (leaflet % 2 == 0 ? reach : -reach), along + 0.15F}), 7, canvas.accent, 1.0F + leaflet});
  }
  canvas.stroke({foliage_pixel({0.5F, 0}), 22, canvas.accent, 99},
                {foliage_pixel({0.5F, 0.97F}), 6, canvas.accent, 99});
}

void paint_twig(Canvas& canvas, Vec2 from, float angle, float length, int forks) {
  const Vec2 to = glm::clamp(from + Random::heading(angle) * length, 0.02F, 0.98F);
  canvas.stroke({foliage_pixel(from), 7 + forks * 4.0F, canvas.base, 1},
                {foliage_pixel(to), 4 + forks * 4.0F, canvas.accent, 1});
  for (int side_shoot = 0; side_shoot < 2 && forks > 0; ++side_shoot) {
    const float turn = canvas.random.between(0.2F, 0.75F) * (side_shoot == 0 ? 1 : -1);
    paint_twig(canvas, to, angle + turn, length * canvas.random.between(0.65F, 0.9F), forks - 1);
  }
}

Look foliage_look(Tree kind) {
  switch (kind) {
    case Tree::conifer: return {.color = 0x335E30, .accent = 0x6E9A44};
    case Tree::snowy_conifer: return {.color = 0x264638, .accent = 0x4A7454};
    case Tree::palm: return {.color = 0x3A7030, .accent = 0x84A644};
    case Tree::dead: return {.color = 0x54463A, .accent = 0x665848};
    case Tree::broadleaf:
    case Tree::shrub: break;
  }
  return {.color = 0x3E6A28, .accent = 0x7EA23E};
}

}  // namespace

TextureRef foliage_texture(Tree kind) {
  Canvas canvas(foliage_look(kind), 1);
  // Filtering mixes the background's colour into the edges.
  std::ranges::fill(canvas.color, glm::mix(canvas.base, canvas.accent, 0.3F));
  std::ranges::fill(canvas.height, unpainted);
  if (kind == Tree::conifer || kind == Tree::snowy_conifer) {
    paint_boughs(canvas, kind == Tree::snowy_conifer);
  } else if (kind == Tree::palm) {
    paint_frond(canvas);
  } else if (kind == Tree::dead) {
    paint_twig(canvas, {0.5F, 0.98F}, -pi / 2, 0.27F, 4);
  } else {
    paint_spray(canvas);
  }
  Image image(side, side);
  canvas.fill([&](size_t i, Vec2 at) {
    if (at.x < foliage_pixels) {
      image.pixels[i] = to_rgba({canvas.color[i], canvas.height[i] > 0 ? 1 : 0});
      return;
    }
    const Vec2 grain = kind == Tree::palm ? Vec2(0.02F, 0.12F) : Vec2(0.25F, 0.03F);
    image.pixels[i] = to_rgba({rgb(0x6A543E) * (1 + 0.25F * value_noise(at * grain)), 1});
  });
  return make_texture({.name = fmt::format("built-in/tree{}", static_cast<int>(kind)),
                       .image = half_size(image),
                       .wrap_u = Wrap::clamp,
                       .wrap_v = Wrap::clamp});
}

}  // namespace orogen::art
