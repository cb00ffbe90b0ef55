#include "games/wc3/scene/kerbs.h"

#include <numbers>

#include "art/art.h"
#include "art/field.h"
#include "games/wc3/scene/atlas.h"
#include "games/wc3/scene/fringes.h"

namespace orogen::wc3 {
namespace {

constexpr int painted_cell = art::side / tile_span;  // Pixels.

// Pixels from a point of a cell to the edge of the paving, negative outside it. The edge runs straight between the
// middles of the cell's sides. `has` is 0 or 1 for the north-west, north-east, south-west and south-east corners.
float pixels_inside(const Vec4& has, Vec2 at) {
  const Vec4 steps_to_corner(at.x + at.y, 1 - at.x + at.y, at.x + 1 - at.y, 2 - at.x - at.y);
  const float count = glm::dot(has, Vec4(1));
  if (count == 2 && has.x != has.w) {
    const Vec2 way(has.y + has.w - has.x - has.z, has.z + has.w - has.x - has.y);
    return glm::dot(at - 0.5F, way / 2.0F) * painted_cell;
  }
  // A lone corner is paved up to its diagonal; otherwise each bare corner is cut off by its own.
  const bool is_lone = count == 1;
  float nearest = infinity;
  for (int corner = 0; corner < 4; ++corner) {
    if ((has[corner] != 0) == is_lone) nearest = std::min(nearest, steps_to_corner[corner]);
  }
  return (is_lone ? 0.5F - nearest : nearest - 0.5F) * (painted_cell / std::numbers::sqrt2_v<float>);
}

// A kerb of plain stone runs along the edge, with a joint inside it and a thin shadow outside.
void paint_kerbed_row(Rgba* out, const Rgba* ground, int y, const Vec4& has, const Vec3& stone) {
  constexpr float kerb = 9;  // Pixels.
  for (int x = 0; x < painted_cell; ++x) {
    const float inside = pixels_inside(has, (Vec2(x, y) + 0.5F) / float{painted_cell});
    if (inside > kerb + 2) {
      out[x] = {glm::u8vec3(ground[x]), 255};
      continue;
    }
    const Vec3 paving = to_color(ground[x]);
    const float joint = 1 - 0.45F * smoothstep(1.8F, 0.4F, std::abs(inside - kerb));
    const Vec3 color = (inside > kerb ? paving : glm::mix(stone * 1.06F, paving, 0.3F)) * joint;
    out[x] = to_rgba({color * (0.15F + 0.85F * smoothstep(-1, 2, inside)), smoothstep(-4.5F, 0.5F, inside)});
  }
}

}  // namespace

// One copy of the painting for each mask, from top to bottom.
TextureRef kerb_atlas(const art::Look& look, int cell_pixels) {
  const Texture& paving = *art::painting(look).texture;
  constexpr int masks = full_mask - 1;
  Image atlas(art::side, masks * art::side);
  for (int mask = 1; mask <= masks; ++mask) {
    const auto has = [&](int corner) { return (mask & corner_masks[corner]) != 0 ? 1 : 0; };
    const Vec4 corners(has(3), has(2), has(0), has(1));
    for (int y = 0; y < art::side; ++y) {
      for (int x = 0; x < art::side; x += painted_cell) {
        paint_kerbed_row(&atlas.at(x, (mask - 1) * art::side + y), &paving.image.pixels[art::wrapped(x, y)],
                         y % painted_cell, corners, art::rgb(look.color));
      }
    }
  }
  while (atlas.width > tile_span * cell_pixels) atlas = half_size(atlas);
  return make_texture(
      {.name = paving.name + "-kerbs", .image = std::move(atlas), .columns = tile_span, .rows = masks * tile_span});
}

glm::ivec2 kerb_piece(int mask, glm::ivec2 cell) {
  const glm::ivec2 place = cell & (tile_span - 1);
  return {place.x, mask * tile_span - 1 - place.y};
}

}  // namespace orogen::wc3
