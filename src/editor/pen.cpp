#include "editor/pen.h"

namespace orogen::editor {

void Pen::through(std::span<const DVec2> places, Rgba color, float width) {
  const std::vector<double> heights = ground.heights(places);
  Mark mark{{}, color, width};
  for (size_t i = 0; i <= places.size(); ++i) {
    const bool has_ground = i < places.size() && has_value(heights[i]);
    if (const std::optional<Vec2> pixel = has_ground ? lens.pixel_of(DVec3(places[i], heights[i])) : std::nullopt) {
      mark.points.push_back(*pixel);
      continue;
    }
    if (mark.points.size() > 1) marks.push_back(mark);
    mark.points.clear();
  }
}

void Pen::line(std::span<const DVec2> corners, Rgba color, float width) {
  std::vector<DVec2> places{corners[0]};
  for (size_t i = 1; i < corners.size(); ++i) {
    const int pieces = floor_within(glm::distance(corners[i - 1], corners[i]) / ground.cell(), 1, 192);
    for (int piece = 1; piece <= pieces; ++piece)
      places.push_back(glm::mix(corners[i - 1], corners[i], static_cast<double>(piece) / pieces));
  }
  through(places, color, width);
}

void Pen::ring(DVec2 middle, double radius, Rgba color, float width) {
  const int pieces = floor_within(radius / ground.cell() * 12, 20, 128);
  std::vector<DVec2> places;
  for (int piece = 0; piece <= pieces; ++piece)
    places.push_back(middle + Motion::turning(360.0 * piece / pieces).x_to * radius);
  through(places, color, width);
}

void Pen::outline(const Extent& cells, const Motion& motion, Rgba color, float width) {
  std::array corners{cells.low, DVec2(cells.high.x, cells.low.y), cells.high, DVec2(cells.low.x, cells.high.y),
                     cells.low};
  for (DVec2& corner : corners) corner = ground.frame().to_world(motion(corner));
  line(corners, color, width);
}

void Pen::footprint(DVec2 middle, double radius, double yaw, Rgba color) {
  ring(middle, radius, color, 2);
  const DVec2 ahead = Motion::turning(yaw).x_to * radius;
  through(std::array{middle + ahead, middle + ahead * 1.5}, color, 2);
}

void Pen::figure(const Vec3& foot, Figure figure) {
  const std::optional<Vec2> at = lens.pixel_of(foot);
  if (!at || !Extent{DVec2(-100), DVec2(lens.size()) + 100.0}.contains(*at)) return;
  const float cell = std::clamp(lens.pixels_per_unit(foot) * static_cast<float>(ground.cell()), 2.5F, 60.0F);
  if (figure == Figure::other && cell < 5) return;  // From afar they would only be specks.
  const auto shape = [&](std::initializer_list<Vec2> corners, Rgba color) {
    Mark& mark = marks.emplace_back(Mark{corners, color, 0});
    for (Vec2& point : mark.points) point = *at + point * Vec2(cell, -cell);
  };
  if (figure < Figure::shrub) {
    shape({{-0.15, 0}, {-0.15, 1}, {0.15, 1}, {0.15, 0}}, {84, 60, 40, 255});
    shape({{-1.2, 0.7}, {0, 4}, {0, 0.55}}, {74, 132, 66, 255});
    shape({{0, 0.55}, {0, 4}, {1.2, 0.7}}, {40, 92, 50, 255});
  } else if (figure == Figure::start) {
    ring(Vec2(foot), 2 * ground.cell(), {255, 110, 96, 255}, 2);
    shape({{-0.1, 0}, {-0.1, 4}, {0.1, 4}, {0.1, 0}}, {245, 245, 240, 255});
    shape({{0.1, 2.4}, {0.1, 4}, {2.4, 3.2}}, {226, 62, 52, 255});
  } else if (figure == Figure::building) {
    shape({{-1.4, 0}, {-1.4, 1.5}, {0, 2.6}, {1.4, 1.5}, {1.4, 0}}, {222, 200, 160, 235});
  } else {
    const Rgba color = figure == Figure::shrub ? Rgba(84, 140, 70, 235) : Rgba(150, 146, 138, 170);
    shape({{-0.45, 0}, {-0.3, 0.5}, {0.15, 0.65}, {0.5, 0}}, color);
  }
}

void Pen::ghost(const Clip& clip, const Motion& motion, double lift) {
  const LandSketch& sketch = clip.sketch();
  const glm::ivec2 size(sketch.picture.width, sketch.picture.height);
  const Extent& cells = clip.cells();
  std::vector<std::pair<float, Mark>> patches;
  for (int i = 0; i < size.x * size.y; ++i) {
    Mark patch{{}, sketch.picture.pixels[i], 0};
    Vec3 point(0);
    for (const glm::ivec2 step : {glm::ivec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
      const glm::ivec2 corner = glm::ivec2(i % size.x, i / size.x) + step;
      const DVec2 cell = DVec2(cells.low.x, cells.high.y) + DVec2(corner.x, -corner.y) * cells.size() / DVec2(size);
      const double height = (sketch.heights[corner.y * (size.x + 1) + corner.x] + lift) * ground.cell();
      point = DVec3(ground.frame().to_world(motion(cell)), height);
      if (const std::optional<Vec2> pixel = lens.pixel_of(point)) patch.points.push_back(*pixel);
    }
    if (patch.points.size() < 4 || patch.color.a == 0) continue;
    patch.color.a = 215;
    patches.emplace_back(glm::distance(point, lens.camera().eye), std::move(patch));
  }
  std::ranges::sort(patches, std::greater(), &std::pair<float, Mark>::first);
  for (auto& [distance, patch] : patches) marks.push_back(std::move(patch));
}

}  // namespace orogen::editor
