#include "games/wc3/scene/fringes.h"

#include "art/art.h"
#include "art/field.h"
#include "games/wc3/scene/atlas.h"

namespace orogen::wc3 {
namespace {

// Thresholds run from 0 to 255.
struct Border {
  int softness = 30;  // It fades in over this much either side of the threshold.
  float meander = 34;
  float relief = 0.36F;  // How much sooner raised pixels show.
  float shadow = 0.43F;
};

Border border_of(const art::Look& look) {
  using enum art::Pattern;
  if (look.color == 0) return {.softness = 100, .meander = 10, .relief = 0};  // The abyss.
  if (look.pattern == cobbles || look.pattern == flagstones) return {.softness = 10, .meander = 7, .relief = 0.22F};
  if (look.pattern == sand || look.pattern == dirt || look.pattern == tufts)
    return {.softness = 60, .relief = 0.5F, .shadow = 0};
  return look.pattern == snow ? Border{.softness = 44, .shadow = 0.16F}
                              : Border{.softness = 40, .relief = 0.5F, .shadow = 0.2F};
}

}  // namespace

Fringe fringe_of(const art::Look& look) {
  const Border border = border_of(look);
  return {.cells = tile_span, .softness = static_cast<float>(border.softness) / 255, .shadow = border.shadow};
}

TextureRef fringed_texture(const art::Look& look) {
  static const art::Field meander = art::fractal(64, 8, 0.75F, 11);
  const art::Painting& painting = art::painting(look);
  const Border border = border_of(look);
  const int shift = static_cast<int>(hash(look.color, look.accent) % art::side);  // So that no two tiles meander alike.
  Image image = painting.texture->image;
  for (int y = 0; y < art::side; ++y) {
    for (int x = 0; x < art::side; ++x) {
      const size_t i = art::wrapped(x, y);
      const float threshold = 122 + border.meander * meander[art::wrapped(x + shift, y + shift)] -
                              border.relief * (painting.relief[i] - 128);
      // Far enough from 0 and 255 that a transition is complete at the cell's edge.
      image.pixels[i].a = std::clamp(static_cast<int>(threshold), border.softness + 2, 253 - border.softness);
    }
  }
  return make_texture({.name = painting.texture->name + "-fringed", .image = std::move(image)});
}

uint8_t fringe_corners(int mask) {
  // In the order of cell_corners. The picture's top faces north.
  constexpr std::array bits{Fringe::bottom_left, Fringe::bottom_right, Fringe::top_right, Fringe::top_left};
  uint8_t corners = 0;
  for (size_t i = 0; i < bits.size(); ++i) corners |= (mask & corner_masks[i]) != 0 ? bits[i] : 0;
  return corners;
}

}  // namespace orogen::wc3
