#include "games/wc3/scene/atlas.h"

#include <cstring>
#include <numbers>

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
  if (look.pattern == cobbles || look.pattern == flagstones) return {.softness = 10, .meander = 7, .relief = 0.22F};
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
      Rgba* const row = &atlas.at(slot % built_in_columns * painted_cell, slot / built_in_columns * painted_cell + y);
      const Rgba* const ground = &painting.texture->image.pixels[from];
      if (has_kerbs(look)) {
        paint_kerbed_row(row, ground, y, Vec4(has(3), has(2), has(0), has(1)) / 255.0F, art::rgb(look.color));
        continue;
      }
      paint_row(row, ground, &thresholds[from], has(3) + (has(0) - has(3)) * y / (painted_cell - 1),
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
