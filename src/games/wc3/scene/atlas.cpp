#include "games/wc3/scene/atlas.h"

#include <cstring>

#include "art/art.h"
#include "art/field.h"

namespace orogen::wc3 {
namespace {

constexpr int painted_cell = art::side / TileAtlas::span;  // Pixels.
constexpr int built_in_columns = 4;

// A pixel shows where the share of its cell's corners that have the tile, in 0..255, passes the pixel's threshold.
struct Border {
  int softness = 30;  // It fades in over this much either side of the threshold.
  float meander = 34;
  float relief = 0.36F;  // How much sooner raised pixels show.
  int shadow = 110;      // How much darker the rim is, of 256.
};

Border border_of(const art::Look& look) {
  using enum art::Pattern;
  if (look.color == 0) return {.softness = 100, .meander = 10, .relief = 0};  // The abyss.
  if (look.pattern >= cobbles && look.pattern <= marble) return {.softness = 10, .meander = 7, .relief = 0.22F};
  if (look.pattern == sand || look.pattern == dirt || look.pattern == tufts)
    return {.softness = 60, .relief = 0.5F, .shadow = 0};
  return look.pattern == snow ? Border{.softness = 44, .shadow = 40}
                              : Border{.softness = 40, .relief = 0.5F, .shadow = 50};
}

// They stay far enough from 0 and 255 that a transition is complete at the cell's edge.
std::vector<uint8_t> border_thresholds(const art::Painting& painting, const Border& border, int shift) {
  static const art::Field meander = art::fractal(64, 8, 0.75F, 11);
  std::vector<uint8_t> thresholds(art::area);
  for (int y = 0; y < art::side; ++y) {
    for (int x = 0; x < art::side; ++x) {
      const size_t i = art::wrapped(x, y);
      const float threshold = 122 + border.meander * meander[art::wrapped(x + shift, y + shift)] -
                              border.relief * (painting.relief[i] - 128);
      thresholds[i] = std::clamp(static_cast<int>(threshold), border.softness + 2, 253 - border.softness);
    }
  }
  return thresholds;
}

// In 16-bit lanes and without branches, so that the compiler does eight pixels at a time.
void paint_row(Rgba* out, const Rgba* ground, const uint8_t* thresholds, int west, int east, const Border& border) {
  const auto gain = static_cast<uint16_t>(255 * 128 / border.softness + 1);
  const auto width = static_cast<int16_t>(2 * border.softness);
  const auto start = static_cast<int16_t>(west + border.softness);
  const auto rise = static_cast<int16_t>(east - west);
  const auto shadow = static_cast<uint16_t>(border.shadow);
  std::array<uint16_t, painted_cell> alphas{};
  for (int16_t x = 0; x < painted_cell; ++x) {
    const auto past = static_cast<int16_t>(start + (static_cast<int16_t>(rise * x) >> 7) - thresholds[x]);
    alphas[x] = static_cast<uint16_t>(std::min(std::max(past, int16_t{0}), width) * gain) >> 8;
  }
  std::array<uint32_t, painted_cell> pixels{};
  std::memcpy(pixels.data(), ground, sizeof pixels);
  for (int x = 0; x < painted_cell; ++x) {
    const auto light = static_cast<uint16_t>(256 - (static_cast<uint16_t>((255 - alphas[x]) * shadow) >> 8));
    const auto scaled = [&](int bits) -> uint32_t {
      return static_cast<uint16_t>(static_cast<uint16_t>(pixels[x] >> bits & 255) * light) >> 8 << bits;
    };
    pixels[x] = scaled(0) | scaled(8) | scaled(16) | static_cast<uint32_t>(alphas[x]) << 24;
  }
  std::memcpy(static_cast<void*>(out), pixels.data(), sizeof pixels);
}

}  // namespace

TileAtlas::TileAtlas(Texture texture) {
  const Image& image = texture.image;
  texture.columns = image.width > image.height ? 8 : 4;
  texture.rows = 4;
  if (image.width % texture.columns != 0 || image.height % 4 != 0) {
    texture.image = resized(image, (image.width / texture.columns + 1) * texture.columns, (image.height / 4 + 1) * 4);
  }
  texture_ = make_texture(std::move(texture));
}

TileAtlas::TileAtlas(const art::Look& look, const Pieces& pieces, int cell_pixels) : slots_(pieces.size()) {
  const art::Painting& painting = art::painting(look);
  const Border border = border_of(look);
  const std::vector<uint8_t> thresholds =
      border_thresholds(painting, border, static_cast<int>(hash(look.color, look.accent) % art::side));
  const int rows = (static_cast<int>(pieces.count()) + built_in_columns - 1) / built_in_columns;
  Image atlas(built_in_columns * painted_cell, rows * painted_cell);
  int slot = 0;
  for (int i = 0; i < static_cast<int>(pieces.size()); ++i) {
    if (!pieces[i]) continue;
    const auto has = [&](int corner) { return (i / (span * span) & corner_masks[corner]) != 0 ? 255 : 0; };
    for (int y = 0; y < painted_cell; ++y) {
      const size_t from = art::wrapped(i % span * painted_cell, (span - 1 - i / span % span) * painted_cell + y);
      paint_row(&atlas.at(slot % built_in_columns * painted_cell, slot / built_in_columns * painted_cell + y),
                &painting.texture->image.pixels[from], &thresholds[from],
                has(3) + (has(0) - has(3)) * y / (painted_cell - 1),
                has(2) + (has(1) - has(2)) * y / (painted_cell - 1), border);
    }
    slots_[i] = slot++;
  }
  while (atlas.width > built_in_columns * cell_pixels) atlas = half_size(atlas);
  texture_ = make_texture({.name = painting.texture->name + "-atlas",
                           .image = std::move(atlas),
                           .columns = built_in_columns,
                           .rows = rows});
}

glm::ivec2 TileAtlas::choose(int mask, int variation, glm::ivec2 cell) const {
  const int columns = 4;  // Of one block.
  int index = mask;
  if (is_built_in()) {
    index = slots_[piece(mask, cell)];
  } else if (mask == full_mask && texture_->columns == columns) {
    index = variation == 0 ? 0 : 15;
  } else if (mask == full_mask && variation < 16) {
    return {columns + variation % columns, variation / columns};
  } else if (mask == full_mask) {
    index = variation == 16 ? 15 : 0;
  }
  return {index % columns, index / columns};
}

}  // namespace orogen::wc3
