#include "games/q3/scene/lighting.h"

#include <numeric>

#include "image/decode.h"

namespace orogen::q3 {
namespace {

// Light that would pass 255 is scaled back as a whole, so that it keeps its hue.
Rgba fitted_light(const Vec3& light, uint8_t alpha) {
  glm::ivec3 color(light);
  const int peak = std::max({color.r, color.g, color.b});
  if (peak > 255) color = color * 255 / peak;
  return {color, alpha};
}

float mean_level(uint8_t style) {
  const std::vector<float> levels = style_levels(style);
  return levels.empty() ? 1 : std::accumulate(levels.begin(), levels.end(), 0.0F) / levels.size();
}

Vec3 way_to(const GridLight& light) {
  const float zenith = light.zenith * pi / 128;
  const float azimuth = light.azimuth * pi / 128;
  return {std::cos(azimuth) * std::sin(zenith), std::sin(azimuth) * std::sin(zenith), std::cos(zenith)};
}

}  // namespace

// The patterns that games of this family share, where `a` is dark and `m` is the baked level.
std::vector<float> style_levels(uint8_t style) {
  static constexpr std::array<std::string_view, 12> patterns{"",
                                                             "mmnmmommommnonmmonqnmmo",
                                                             "abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba",
                                                             "mmmmmaaaaammmmmaaaaaabcdefgabcdefg",
                                                             "mamamamamama",
                                                             "jklmnopqrstuvwxyzyxwvutsrqponmlkj",
                                                             "nmonqnmomnmomomno",
                                                             "mmmaaaabcdefgmmmmaaaammmaamm",
                                                             "mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa",
                                                             "aaaaaaaazzzzzzzz",
                                                             "mmamammmmammamamaaamammma",
                                                             "abcdefghijklmnopqrrqponmlkjihgfedcba"};
  std::vector<float> levels;
  for (const char letter : style < patterns.size() ? patterns[style] : "")
    levels.push_back(static_cast<float>(letter - 'a') / ('m' - 'a'));
  return levels;
}

Lighting::Lighting(const Level& level) : level_(level), pages_(level.page_count()) {
  if (!level.rules.qfusion) return;
  const float intensity = level.worldspawn().number("_lightingIntensity");
  load_scale_ = intensity > 0 ? 1 : 2;
  draw_scale_ = intensity > 0 ? std::min(intensity, 16.0F) : 2;
}

TextureRef Lighting::page(size_t number, bool directions, Report& report) {
  if (pages_[number]) return pages_[number];
  Texture texture{.name = fmt::format("maps/{}/lm_{:04}", level_.name, number),
                  .source = level_.name + ".bsp",
                  .wrap_u = Wrap::clamp,
                  .wrap_v = Wrap::clamp,
                  .mipmaps = false,
                  .holds_light = true};
  if (level_.external_pages.empty()) {
    texture.image = Image(level_.bsp.page_side(), level_.bsp.page_side());
    const Rgb* texel = &level_.bsp.lightmaps[number * texture.image.pixels.size()];
    for (Rgba& pixel : texture.image.pixels) pixel = {*texel++, 255};
  } else if (const std::optional<GamePath>& path = level_.external_pages[number]) {
    try {
      const File file = level_.data.find(*path).value_or(File{{}, path->text()});
      texture.image = decode_image(file.bytes, file.name);
      texture.source = level_.data.holder(*path)->name();
    } catch (const Error& error) {
      warn(report, "bad_texture", "{}; vertex light is used instead", error.what());
      return nullptr;
    }
  } else {
    warn(report, "missing_texture", "{}: the lightmap is missing; vertex light is used instead", texture.name);
    return nullptr;
  }
  if (!directions) {
    for (Rgba& pixel : texture.image.pixels) pixel = fitted_light(Vec3(pixel) * load_scale_, 255);
  }
  return pages_[number] = make_texture(std::move(texture));
}

std::vector<Lightmap> Lighting::lightmaps_of(const BspSurface& surface, Report& report) {
  std::vector<Lightmap> lightmaps;
  if (surface.type == SurfaceType::triangles && !level_.rules.qfusion) return lightmaps;
  for (int slot = 0; slot < style_slots && surface.lightmap_styles[slot] != unused_style; ++slot) {
    const int32_t number = surface.lightmaps[slot];
    const TextureRef colors = number >= 0 && number < std::ssize(pages_) ? page(number, false, report) : nullptr;
    if (!colors) break;
    const bool has_directions = level_.rules.qfusion && level_.rules.deluxe;
    lightmaps.push_back({colors, has_directions ? page(number + 1, true, report) : nullptr,
                         style_levels(surface.lightmap_styles[slot])});
  }
  return lightmaps;
}

// A vertex has one colour, so its flickering styles shine steadily at their mean.
std::vector<Vertex> Lighting::lit_vertices() const {
  const Bsp& bsp = level_.bsp;
  std::vector<Vertex> vertices = bsp.vertices;
  for (const BspSurface& surface : bsp.surfaces) {
    Vec4 weights(0);
    for (int slot = 0; slot < style_slots; ++slot) {
      if (slot == 0 || surface.vertex_styles[slot] != unused_style)
        weights[slot] = mean_level(surface.vertex_styles[slot]);
    }
    for (int i = surface.vertices.first; i < surface.vertices.first + surface.vertices.count; ++i) {
      const std::array<Rgba, style_slots>& colors = bsp.vertices[i].colors;
      Vec3 sum(0);
      for (int slot = 0; slot < style_slots; ++slot) sum += Vec3(colors[slot]) * weights[slot];
      vertices[i].colors[0] = fitted_light(sum * load_scale_ * draw_scale_, colors[0].a);
    }
  }
  return vertices;
}

const GridLight* Lighting::grid_sample(const Vec3& point) const {
  const Box& world = level_.bsp.models[0].bounds;
  Vec3 spacing = level_.worldspawn().vector("gridsize");
  if (glm::any(glm::lessThan(spacing, Vec3(1)))) spacing = {64, 64, 128};
  const Vec3 first = glm::ceil(world.min / spacing);
  const DVec3 counts = glm::max(glm::floor(world.max / spacing) - first + 1.0F, 1.0F);
  if (counts.x * counts.y * counts.z != static_cast<double>(level_.bsp.light_grid.size())) return nullptr;
  const DVec3 at = glm::clamp(DVec3(glm::round(point / spacing) - first), DVec3(0), counts - 1.0);
  return &level_.bsp.light_grid[static_cast<size_t>(at.x + counts.x * (at.y + counts.y * at.z))];
}

Rgba Lighting::grid_light(const Vec3& point, const Vec3& normal) const {
  constexpr float least_light = 32;
  const GridLight* light = grid_sample(point);
  if (light == nullptr) return {150, 150, 150, 255};
  const Vec3 sum = Vec3(light->ambient) * 0.6F + Vec3(light->directed) * saturate(glm::dot(normal, way_to(*light)));
  return {glm::min(sum * load_scale_ * draw_scale_ + least_light, 255.0F), 255};
}

std::optional<std::pair<Vec3, Vec3>> Lighting::main_light(const Vec3& point) const {
  constexpr float dimmest = 0.06F;
  const GridLight* light = grid_sample(point);
  if (light == nullptr) return std::nullopt;
  const Vec3 color = Vec3(light->directed) * (load_scale_ * draw_scale_ / 255);
  const float peak = std::max({color.r, color.g, color.b});
  if (peak < dimmest) return std::nullopt;
  // A lamp is far brighter than the light that it sheds.
  return std::pair(way_to(*light), color / peak * std::min(std::sqrt(peak), 1.0F));
}

}  // namespace orogen::q3
