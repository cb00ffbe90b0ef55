#include "games/wc3/atlas.h"

#include "art/art.h"
#include "art/field.h"

namespace orogen::wc3 {
namespace {

constexpr int painted_cell = art::side / TileAtlas::span;  // Pixels.
constexpr int built_in_columns = 4;

// A pixel shows where the share of its cell's corners that have the tile, in 0..255, passes the pixel's threshold.
// Thresholds stay this far inside that range, so that a transition is complete at the cell's edge.
constexpr int edge_width = 30;

std::vector<uint8_t> edge_thresholds(const art::Painting& painting, const art::Look& look) {
  static const art::Field meander = art::fractal(64, 8, 0.75F, 11);
  const int shift = static_cast<int>(hash(look.color, look.accent) % art::side);
  std::vector<uint8_t> thresholds(art::area);
  for (int y = 0; y < art::side; ++y) {
    for (int x = 0; x < art::side; ++x) {
      const size_t i = art::wrapped(x, y);
      const float threshold =
          122 + 34 * meander[art::wrapped(x + shift, y + shift)] - 0.36F * (painting.relief[i] - 128);
      thresholds[i] = static_cast<uint8_t>(std::clamp<float>(threshold, edge_width, 255 - edge_width));
    }
  }
  return thresholds;
}

// By how far a pixel is past its threshold: its brightness in 256ths and its alpha. The rim casts a faint shadow.
std::array<glm::ivec2, size_t{edge_width} * 2 + 1> edge_ramp() {
  std::array<glm::ivec2, size_t{edge_width} * 2 + 1> ramp{};
  for (int i = 0; i <= edge_width * 2; ++i) {
    const float past = static_cast<float>(i - edge_width) / edge_width;
    const float cover = smoothstep(-0.7F, 0.9F, past);
    const float alpha = cover + (1 - cover) * 0.16F * smoothstep(-1, -0.2F, past);
    ramp[i] = {alpha > 0.05F ? 256 * glm::mix(0.45F, 1.0F, cover / alpha) : 200, to_byte(alpha)};
  }
  return ramp;
}

void paint_piece(Image& piece, const Image& ground, const std::vector<uint8_t>& thresholds, int mask, glm::ivec2 cell) {
  static const auto ramp = edge_ramp();
  const auto has = [&](int corner) { return (mask & corner_masks[corner]) != 0 ? 255 : 0; };
  constexpr int last = painted_cell - 1;
  for (int y = 0; y < painted_cell; ++y) {
    const int west = (has(3) * (last - y) + has(0) * y) / last;
    const int east = (has(2) * (last - y) + has(1) * y) / last;
    const size_t row = art::wrapped(cell.x * painted_cell, (TileAtlas::span - 1 - cell.y) * painted_cell + y);
    for (int x = 0; x < painted_cell; ++x) {
      const int past = west + (east - west) * x / last - (mask == full_mask ? 0 : thresholds[row + x]);
      const Rgba pixel = ground.pixels[row + x];
      if (std::abs(past) >= edge_width) {
        piece.at(x, y) = {pixel.r, pixel.g, pixel.b, past > 0 ? 255 : 0};
      } else {
        const glm::ivec2 edge = ramp[past + edge_width];
        piece.at(x, y) = {pixel.r * edge.x >> 8, pixel.g * edge.x >> 8, pixel.b * edge.x >> 8, edge.y};
      }
    }
  }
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
  const std::vector<uint8_t> thresholds = edge_thresholds(painting, look);
  const int rows = (static_cast<int>(pieces.count()) + built_in_columns - 1) / built_in_columns;
  Image atlas(built_in_columns * cell_pixels, rows * cell_pixels);
  Image painted(painted_cell, painted_cell);
  int slot = 0;
  for (int i = 0; i < static_cast<int>(pieces.size()); ++i) {
    if (!pieces[i]) continue;
    paint_piece(painted, painting.texture->image, thresholds, i / (span * span), {i % span, i / span % span});
    Image fitted = painted;
    while (fitted.width > cell_pixels) fitted = half_size(fitted);
    paste(atlas, fitted, slot % built_in_columns * cell_pixels, slot / built_in_columns * cell_pixels);
    slots_[i] = slot++;
  }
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
