#include "view/overlays.h"

#include "core/fail.h"
#include "core/parallel.h"
#include "edit/land_window.h"
#include "landscape/drainage.h"
#include "map/playfield.h"
#include "terrain/grid_walk.h"

namespace orogen {
namespace {

constexpr int widest_overlay = 512;   // Cells a side; a larger map has its overlay round the camera.
constexpr int overlay_pixels = 1280;  // The most a side, but for a pathing map's own four to a cell.

Extent overlaid_cells(const Map& map, const Vec3& eye) {
  constexpr double step = widest_overlay / 4.0;
  const DVec2 size = Extent::of(map.cells()).high;
  const DVec2 near = glm::round(map.frame().to_cell(Vec2(eye)) / step) * step - widest_overlay / 2.0;
  const DVec2 low = glm::clamp(near, DVec2(0), glm::max(size - double{widest_overlay}, 0.0));
  return {low, glm::min(low + double{widest_overlay}, size)};
}

// A picture of some cells, with its first row in the south.
class Sheet {
 public:
  explicit Sheet(const Extent& cells)
      : low_(cells.low),
        scale_(overlay_pixels / std::max({cells.size().x, cells.size().y, 1.0}) >= 8 ? 8 : 4),
        size_(glm::max(glm::ivec2(cells.size() * scale_), 1)),
        image_(size_.x, size_.y, Rgba(0)) {}

  // With color(point in cells).
  template <class Color>
  void fill(const Color& color) {
    parallel_for(size_.y, [&](size_t row) {
      for (int x = 0; x < size_.x; ++x) image_.at(x, static_cast<int>(row)) = color(point_of({x, row}));
    });
  }

  // A disc with a dark rim, or a diamond.
  void mark(DVec2 at, double radius, const Vec3& color, bool is_diamond) {
    constexpr double rim = 0.4;  // Cells.
    const auto pixel_of = [&](DVec2 point) {
      const DVec2 pixel = (point - low_) * scale_;
      return glm::ivec2(floor_within(pixel.x, 0, size_.x), floor_within(pixel.y, 0, size_.y));
    };
    const auto cover = [&](double inside) { return saturate(static_cast<float>(inside * scale_ + 0.5)); };
    for_each_point(pixel_of(at - radius - 1.0), pixel_of(at + radius + 1.0), [&](glm::ivec2 pixel) {
      const DVec2 offset = glm::abs(point_of(pixel) - at);
      const double inside = is_diamond ? (radius - offset.x - offset.y) * 0.707 : radius - glm::length(offset);
      const Vec4 ink(color * cover(inside - rim), 1);
      Rgba& old = image_.at(pixel.x, pixel.y);
      old = to_rgba(glm::mix(to_color(old), ink, cover(inside)));
    });
  }

  void finish(const GridFrame& frame, Overlay& overlay) {
    const Motion to_cell = frame.motion().inverse();
    for (int axis = 0; axis < 2; ++axis) {
      const glm::dvec4 row(to_cell.x_to[axis], to_cell.y_to[axis], 0, to_cell.shift[axis] - low_[axis]);
      overlay.picture_from_world[axis] = row * (scale_ / size_[axis]);
    }
    overlay.picture = make_texture(
        {.name = "built-in/overlay", .image = std::move(image_), .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp});
  }

 private:
  [[nodiscard]] DVec2 point_of(glm::ivec2 pixel) const { return low_ + (DVec2(pixel) + 0.5) / scale_; }

  DVec2 low_;
  double scale_;  // Pixels to a cell.
  glm::ivec2 size_;
  Image image_;
};

// For a game that has no pathing map, from a probe of each cell.
Footings probed_footings(const Map& map, const Extent& cells, Report& report) {
  Footings footings{.size = cells.size()};
  footings.samples.resize(static_cast<size_t>(footings.size.x) * footings.size.y);
  parallel_for(footings.size.y, [&](size_t y) {
    for (int x = 0; x < footings.size.x; ++x) {
      const std::optional<bool> walkable =
          map.probe(map.frame().to_world(cells.low + DVec2(x, y) + 0.5), {}, report).walkable;
      footings.samples[y * footings.size.x + x] = !walkable   ? Footing::unknown
                                                  : *walkable ? Footing::free
                                                              : Footing::blocked;
    }
  });
  if (std::ranges::count(footings.samples, Footing::unknown) == std::ssize(footings.samples))
    report.warn("no_pathing", "this map does not say where one can walk, so the pathing overlay is empty");
  return footings;
}

void draw_pathing(Sheet& sheet, const Map& map, const Extent& cells, Report& report) {
  // By Footing.
  constexpr std::array<Rgba, 5> colors{
      {{0, 0, 0, 0}, {70, 200, 110, 110}, {250, 205, 60, 160}, {225, 40, 40, 170}, {150, 40, 170, 190}}};
  const Playfield* playfield = playfield_of(map);
  const Footings footings = playfield != nullptr ? playfield->footings(report) : probed_footings(map, cells, report);
  if (footings.samples.empty()) return;
  const Extent covered = playfield != nullptr ? Extent::of(map.cells()) : cells;
  sheet.fill([&](DVec2 point) {
    const glm::ivec2 at = (point - covered.low) / covered.size() * DVec2(footings.size);
    return colors[static_cast<size_t>(footings.samples[static_cast<size_t>(at.y) * footings.size.x + at.x])];
  });
}

// From pale on the ridges to deep blue where a few thousand cells drain.
void draw_flow(Sheet& sheet, const Map& map, const Extent& cells, Report& report) {
  const LandWindow window = land_within(map, cells, widest_overlay, report);
  Raster strength = landscape::flow(window.land.heights);
  for (float& area : strength.values) area = smoothstep(1.5F, 10, std::log2(area));
  const Motion to_land = window.to_map.inverse();
  sheet.fill([&](DVec2 point) {
    const auto share = static_cast<float>(strength.between(to_land(point)));
    const Vec4 brook = glm::mix(Vec4(0.93F, 0.9F, 0.82F, 0.6F), Vec4(0.25F, 0.65F, 0.95F, 0.85F), saturate(share * 2));
    return to_rgba(glm::mix(brook, Vec4(0.02F, 0.12F, 0.6F, 1), saturate(share * 2 - 1)));
  });
}

void draw_landmarks(Sheet& sheet, const Map& map, Report& report) {
  struct Look {
    double radius;  // Cells.
    Vec3 color;
    bool is_diamond;
  };
  // By Landmark::Kind. Camps have the colours of the game's minimap.
  constexpr std::array<Look, Landmark::kinds> looks{{{3.2, {1, 1, 1}, false},
                                                     {4, {1, 0.82F, 0.1F}, true},
                                                     {3.4, {0.2F, 0.85F, 1}, true},
                                                     {1.7, {0.35F, 1, 0.2F}, false},
                                                     {2, {1, 0.55F, 0.05F}, false},
                                                     {2.3, {1, 0.05F, 0.05F}, false}}};
  const Playfield* playfield = playfield_of(map);
  if (playfield == nullptr) return;
  for (const Landmark& landmark : playfield->landmarks(report)) {
    const Look& look = looks[static_cast<size_t>(landmark.kind)];
    sheet.mark(map.frame().to_cell(landmark.position), look.radius, look.color, look.is_diamond);
  }
}

}  // namespace

const Overlay* Overlays::find(std::string_view name, const MapRef& map, const SceneInfo& scene, const Vec3& eye,
                              Report& report) {
  const size_t place = std::ranges::find(overlay_names, name) - overlay_names.begin();
  const auto kind = static_cast<Overlay::Kind>(place % overlay_names.size());
  if (kind == Overlay::Kind::none) {
    *this = {};
    return nullptr;
  }
  const Extent cells = map ? overlaid_cells(*map, eye) : Extent::of({1, 1});
  if (kind != overlay_.kind || map != map_ || cells != cells_) {
    Sheet sheet(cells);
    if (map && kind == Overlay::Kind::pathing) draw_pathing(sheet, *map, cells, report);
    if (map && kind == Overlay::Kind::flow) draw_flow(sheet, *map, cells, report);
    if (map) draw_landmarks(sheet, *map, report);
    sheet.finish(map ? map->frame() : GridFrame(), overlay_);
    std::tie(overlay_.kind, map_, cells_) = std::tie(kind, map, cells);
  }
  overlay_.lowest = scene.bounds.min.z;
  overlay_.highest = std::max(scene.bounds.max.z, overlay_.lowest + 1e-3F);
  // A power of two cells that gives some 12 to 24 contours.
  const auto cell = static_cast<float>(map ? map->frame().cell_size : 1);
  overlay_.contour_step = cell * std::exp2(std::floor(std::log2((overlay_.highest - overlay_.lowest) / cell / 12)));
  return &overlay_;
}

}  // namespace orogen
