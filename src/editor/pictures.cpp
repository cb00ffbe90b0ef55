#include "editor/pictures.h"

#include "art/art.h"
#include "core/text.h"
#include "orogen/formula.h"
#include "world/catalog.h"

namespace orogen::editor {
namespace {

// `rise` is over run, to the east and to the north.
Vec3 in_relief(const Vec3& color, Vec2 rise) {
  const Vec3 to_sun = glm::normalize(Vec3(-0.6F, 0.6F, 0.7F));
  return color * (0.55F + 0.85F * saturate(glm::dot(glm::normalize(Vec3(-rise, 1)), to_sun)));
}

Vec3 liquid_color(LiquidKind kind, double depth) {
  if (kind == LiquidKind::lava) return {0.9F, 0.35F, 0.08F};
  if (kind == LiquidKind::slime) return {0.35F, 0.6F, 0.15F};
  return glm::mix(Vec3(0.24F, 0.55F, 0.64F), Vec3(0.09F, 0.27F, 0.46F), saturate(static_cast<float>(depth) / 2.5F));
}

// `height` runs from 0 at the shore or the lowest ground to 1 at the highest.
Vec3 climate_color(std::string_view steps, float height, float slope) {
  const auto color = [](SurfaceClass kind) { return art::rgb(art::look_of(kind).color); };
  const bool is_arid = steps.find("arid") != std::string_view::npos;
  Vec3 ground = glm::mix(color(is_arid ? SurfaceClass::sand : SurfaceClass::grass),
                         color(is_arid ? SurfaceClass::dirt : SurfaceClass::forest), smoothstep(0.1F, 0.5F, height));
  ground = glm::mix(ground, color(SurfaceClass::rock), smoothstep(0.5F, 1.0F, slope));
  const bool has_snow = steps.find("alpine") != std::string_view::npos;
  return glm::mix(ground, color(SurfaceClass::snow), has_snow ? smoothstep(0.55F, 0.7F, height) : 0);
}

// Draws a model's triangles from the side, with their first texture and their holes.
class Portrait {
 public:
  Portrait(const Model& model, int side)
      : model_(model), image_(side, side, {0, 0, 0, 0}), depths_(side * side, infinity) {
    for (const Part& part : model.parts) {
      const Stage& stage = std::get<Stages>(part.material->shading).stages.at(0);
      for (uint32_t first = 0; first < part.indices.count; first += 3)
        fill(std::span(model.mesh.indices).subspan(part.indices.first + first, 3), stage);
    }
  }
  [[nodiscard]] const Image& image() const { return image_; }

 private:
  // Pixels, and depth.
  [[nodiscard]] Vec3 seen(uint32_t vertex) const {
    const Vec3 size = model_.bounds.size();
    const Vec3 at = (model_.mesh.positions[vertex] - model_.bounds.centre()) / std::max(size.x, size.z) * 0.9F;
    return {(Vec2(at.x, -0.96F * at.z - 0.28F * at.y) + 0.5F) * static_cast<float>(image_.width), at.y};
  }

  void fill(std::span<const uint32_t> corners, const Stage& stage) {
    const std::array at{seen(corners[0]), seen(corners[1]), seen(corners[2])};
    const double area = cross_2d(at[1] - at[0], at[2] - at[0]);
    if (area == 0) return;
    const glm::ivec2 low = glm::max(glm::ivec2(glm::min(glm::min(at[0], at[1]), at[2])), 0);
    const glm::ivec2 high = glm::min(glm::ivec2(glm::max(glm::max(at[0], at[1]), at[2])), image_.width - 1);
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const Vec3 pixel(Vec2(x, y) + 0.5F, 0);
        const auto share = [&](int a, int b) { return cross_2d(at[a] - pixel, at[b] - pixel) / area; };
        const Vec3 shares(share(1, 2), share(2, 0), share(0, 1));
        const float depth = glm::dot(shares, Vec3(at[0].z, at[1].z, at[2].z));
        float& nearest = depths_[y * image_.width + x];
        if (std::min({shares.x, shares.y, shares.z}) < 0 || depth >= nearest) continue;
        const Vec4 color = shade(corners, shares, stage);
        if (stage.alpha_test.kind != AlphaTest::Kind::none && color.a < stage.alpha_test.threshold) continue;
        nearest = depth;
        image_.at(x, y) = to_rgba({Vec3(color), 1});
      }
    }
  }

  [[nodiscard]] Vec4 shade(std::span<const uint32_t> corners, const Vec3& shares, const Stage& stage) const {
    const Mesh& mesh = model_.mesh;
    Vec2 uv(0);
    Vec3 light(0);
    for (int i = 0; i < 3; ++i) {
      uv += mesh.uv_sets[0][corners[i]] * shares[i];
      const float sun = saturate(glm::dot(mesh.normals[corners[i]], Vec3(-0.5F, -0.55F, 0.67F)));
      light += Vec3(to_color(mesh.colors[corners[i]])) * (0.9F + 0.8F * sun) * shares[i];
    }
    const Image& texture = stage.frames.at(0)->image;
    const Vec2 texel = glm::fract(uv) * Vec2(texture.width - 1, texture.height - 1);
    return to_color(texture.at(static_cast<int>(texel.x), static_cast<int>(texel.y))) * Vec4(light, 1);
  }

  const Model& model_;
  Image image_;
  std::vector<float> depths_;
};

}  // namespace

LandSketch sketch_of(const OpenMap& open, const Extent& cells, int pixels, Report& report) {
  const DVec2 shape = cells.size() / std::max(cells.size().x, cells.size().y);
  const glm::ivec2 size = glm::max(glm::ivec2(shape * static_cast<double>(pixels) + 0.5), 1);
  const DVec2 pitch = cells.size() / DVec2(size);
  PointList corners;
  PointList middles;
  for (int y = 0; y <= size.y; ++y) {
    for (int x = 0; x <= size.x; ++x) {
      const DVec2 corner(cells.low.x + x * pitch.x, cells.high.y - y * pitch.y);
      corners.add(corner);
      if (x < size.x && y < size.y) middles.add(corner + pitch * DVec2(0.5, -0.5));
    }
  }
  const Map& map = *open.map;
  LandSketch sketch{Image(size.x, size.y, {0, 0, 0, 0}), map.field(Layer::height, report)->values(corners)};
  const std::vector<SurfaceMix> surfaces = map.field<SurfaceMix>(Layer::surface, report)->values(middles);
  const std::vector<LiquidFill> liquids = map.field<LiquidFill>(Layer::liquid, report)->values(middles);
  std::map<const Surface*, Vec3> colors;
  for (size_t i = 0; i < middles.size(); ++i) {
    const double* north = &sketch.heights[i + i / size.x];
    const double* south = north + size.x + 1;
    const double height = (north[0] + north[1] + south[0] + south[1]) / 4;
    const Surface* surface = surfaces[i].strongest();
    if (!has_value(height) || surface == nullptr) continue;
    if (!colors.contains(surface)) colors[surface] = art::rgb(surface_look(*open.game, *surface).color);
    const DVec2 rise(north[1] + south[1] - north[0] - south[0], north[0] + north[1] - south[0] - south[1]);
    const LiquidFill& liquid = liquids[i];
    const bool is_wet = liquid.kind != LiquidKind::none && (liquid.level > height || map.is_mesh());
    const Vec3 color =
        is_wet ? liquid_color(liquid.kind, liquid.level - height) : in_relief(colors[surface], rise / pitch / 2.0);
    sketch.picture.pixels[i] = to_rgba({color, 1});
  }
  return sketch;
}

Image landscape_picture(const PlaneRecipe& recipe, int pixels, Report& report) {
  const GridSize cells = recipe.cells;
  std::vector<double> heights(cells.vertex_count());
  Formula::parse(recipe.formula, report, {.seed = recipe.seed}).evaluate(cells, {0, 0, cells}, heights);
  const auto [lowest, highest] = std::ranges::minmax(heights);
  const double shore = sea_of(recipe).value_or(lowest);
  Image picture(cells.width, cells.height);
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) {
      const double* here = &heights[static_cast<size_t>(y) * (cells.width + 1) + x];
      const Vec2 rise(here[1] - here[0], here[cells.width + 1] - here[0]);
      const auto share = static_cast<float>((here[0] - shore) / std::max(highest - shore, 1.0));
      const Vec3 color = here[0] < shore ? liquid_color(LiquidKind::ocean, shore - here[0])
                                         : in_relief(climate_color(recipe.steps, share, glm::length(rise)), rise);
      picture.at(x, cells.height - 1 - y) = to_rgba({color, 1});
    }
  }
  return resized(picture, pixels, pixels);
}

Image surface_picture(const Game& game, const Surface& surface, const Vfs& data, int pixels) {
  std::optional<Image> image = surface_image(game, surface, data);
  if (!image) {
    const Image& painted = art::painting(surface_look(game, surface)).texture->image;
    image = cropped(painted, 0, 0, painted.width / 2, painted.height / 2);
  }
  for (Rgba& pixel : image->pixels) pixel.a = 255;  // It was the gloss.
  return resized(*image, pixels, pixels);
}

Figure figure_of(std::string_view title, ObjectKind kind) {
  if (kind == ObjectKind::start) return Figure::start;
  if (kind == ObjectKind::building || kind == ObjectKind::party) return Figure::building;
  const std::string words = " " + to_lower(title);
  const auto has = [&](std::initializer_list<std::string_view> any) {
    return std::ranges::any_of(any, [&](std::string_view word) { return words.find(word) != std::string::npos; });
  };
  if (has({"gold mine"})) return Figure::mine;
  if (kind == ObjectKind::unit)
    return title.size() > 4 ? Figure::building : Figure::other;  // Only buildings have titles.
  if (has({"rocket", "blackrock", "street", "spine", "house"})) return Figure::other;
  if (has({"rock", "boulder", " stone"})) return Figure::rock;
  if (has({"bush", "shrub", "fern", "plant"})) return Figure::shrub;
  if (!has({"tree", "pine", "palm"})) return Figure::other;
  if (has({"winter", "snow", "northrend", "icecrown"})) return Figure::snowy_conifer;
  if (has({"palm", "barrens", "sunken"})) return Figure::palm;
  if (has({"dead", "felwood", "dungeon", "outland"})) return Figure::dead_tree;
  return has({"pine", "lordaeron"}) ? Figure::conifer : Figure::broadleaf;
}

Image figure_picture(Figure figure, int variation, int pixels) {
  const ModelRef model = figure == Figure::rock ? art::boulder_model(variation)
                                                : art::tree_model(static_cast<art::Tree>(figure), variation);
  return resized(Portrait(*model, 3 * pixels).image(), pixels, pixels);
}

}  // namespace orogen::editor
