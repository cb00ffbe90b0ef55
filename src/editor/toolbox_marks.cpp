// What the tools show over the picture.
#include "editor/pen.h"
#include "editor/selection.h"
#include "world/catalog.h"

namespace orogen::editor {
namespace {

constexpr Rgba own_color(255, 255, 255, 255);
constexpr Rgba twin_color(255, 196, 84, 255);
constexpr Rgba selected_color(96, 230, 200, 255);

Rgba color_for(const Motion& copy) { return copy == Motion() ? own_color : twin_color; }

Rgba fainter(Rgba color) { return {color.r, color.g, color.b, 110}; }

double footprint_of(const Object& object, const Ground& ground) { return std::max(object.radius, 0.8) * ground.cell(); }

void mark_axes(Pen& pen) {
  constexpr double longest = 200;  // Cells each way, which keeps a continent's far tiles unread.
  const Ground& ground = pen.ground;
  const Symmetry symmetry = ground.symmetry();
  if (symmetry == Symmetry::none) return;
  const GridSize cells = ground.map().cells();
  const DVec2 middle = ground.frame().middle(cells);
  const auto axis = [&](DVec2 way, double reach) {
    pen.line(std::array{middle - way * reach, middle, middle + way * reach}, fainter(twin_color), 1.5F);
  };
  const double reach = std::min<double>(std::max(cells.width, cells.height), longest) * ground.cell();
  if (symmetry == Symmetry::across_x || symmetry == Symmetry::across_both) axis({0, 1}, reach);
  if (symmetry == Symmetry::across_y || symmetry == Symmetry::across_both) axis({1, 0}, reach);
  if (symmetry == Symmetry::diagonal) axis({1, 1}, reach);
  if (symmetry != Symmetry::turn_2 && symmetry != Symmetry::turn_4) return;
  for (const DVec2 way : {DVec2(1, 0), DVec2(0, 1)}) axis(way, 2 * ground.cell());
  pen.ring(middle, ground.cell(), fainter(twin_color), 1.5F);
}

}  // namespace

// Objects that the scene leaves out, as signs.
void Toolbox::mark_unseen(Pen& pen) {
  constexpr double reach = 140;  // Cells.
  constexpr double block = 24;
  const Game& game = *ground_->open().game;
  // A whole zone's doodads would hide the ground from the other tools.
  if (!draws_objects(game, ObjectKind::doodad) && tool().group != tool_of(ToolId::select).group) return;
  const Vec3 eye = pen.lens.camera().eye;
  const std::optional<DVec3> ahead = ground_->hit(pen.lens.ray(pen.lens.size() * Vec2(0.5F, 0.6F)));
  const DVec2 cell = ground_->frame().to_cell(ahead.value_or(eye));
  const std::pair wanted(ground_->open().map, glm::ivec2(glm::floor(cell / block)));
  const bool may_lag = drag_ == Drag::stroke && tool_ != ToolId::scatter;
  if (!may_lag && std::exchange(unseen_for_, wanted) != wanted) {
    unseen_.clear();
    std::map<std::string, Figure> figures;
    const Extent around = Extent::around((DVec2(wanted.second) + 0.5) * block, reach);
    const std::vector<Object> objects = ground_->map().objects_in(around, ground_->report());
    // A doodad has a box if its model was found. Where none was, the scene has built-in trees and rocks.
    const bool has_stand_ins = std::ranges::none_of(
        objects, [](const Object& object) { return object.kind == ObjectKind::doodad && object.bounds; });
    for (const Object& object : objects) {
      const bool is_model = object.kind == ObjectKind::doodad || object.kind == ObjectKind::building;
      if (draws_objects(game, object.kind) || (is_model && object.bounds)) continue;
      const auto [known, is_new] = figures.try_emplace(object.name);
      if (is_new) known->second = figure_of(object_title(game, object.name), object.kind);
      if (!is_model || !has_stand_ins || !has_model(known->second))
        unseen_.emplace_back(foot_of(object), known->second);
    }
  }
  std::ranges::sort(unseen_, std::greater(), [&](const auto& one) { return glm::distance(one.first, eye); });
  for (const auto& [foot, figure] : unseen_) pen.figure(foot, figure);
}

void Toolbox::mark_selection(Pen& pen) {
  constexpr size_t most_marked = 2000;
  for (const Object& object : std::span(selected_).first(std::min(selected_.size(), most_marked)))
    pen.footprint(object.place() + shift_, footprint_of(object, *ground_), object.yaw, selected_color);
  if (tool_ != ToolId::select || !pointer_ || drag_ != Drag::none) return;
  if (const std::optional<Object> object = object_at(*ground_, pen.lens, pointer_->pixel))
    pen.ring(object->place(), 1.2 * footprint_of(*object, *ground_), own_color, 1.5F);
}

std::vector<Mark> Toolbox::marks(const Lens& lens) {
  if (!ground_) return {};
  if (pointer_) pointer_->lens = lens;
  Pen pen(*ground_, lens);
  mark_axes(pen);
  if (tool_ != ToolId::go) mark_unseen(pen);
  mark_selection(pen);
  if (region_) pen.outline(*region_, {}, selected_color, 2);
  if (drag_ == Drag::box && pointer_) {
    const Vec2 from = pressed_pixel_;
    const Vec2 to = pointer_->pixel;
    pen.marks.push_back({{from, {to.x, from.y}, to, {from.x, to.y}, from}, selected_color, 1.5F});
  }
  const std::optional<DVec2> place = tool_ != ToolId::go ? pointed_place() : std::nullopt;
  if (!place) return std::move(pen.marks);

  const double cell = ground_->cell();
  if (pasting_) {
    const Motion onto = clip_->motion(*ground_, *place, pose);
    const double lift = clip_->lift(*ground_, *place, pose);
    for (const Motion& copy : copies_on_grid(ground_->symmetry(), ground_->map())) {
      pen.ghost(*clip_, onto.then(copy), lift);
      pen.outline(clip_->cells(), onto.then(copy), color_for(copy), 2);
    }
  }
  for (const Motion& copy : ground_->copies()) {
    const Rgba color = color_for(copy);
    if (tool().gesture == Gesture::stroke) {
      pen.ring(copy(*place), brush.radius * cell, color, 2);
      if (has_strength(tool_, ground_->map()))
        pen.ring(copy(*place), brush.radius * brush.strength * cell, fainter(color), 1);
    }
    if (tool_ == ToolId::place) pen.footprint(copy(*place), cell, copy.yaw(brush.yaw), color);
    if (tool_ == ToolId::road || tool_ == ToolId::ramp) pen.ring(copy(*place), brush.road_width / 2 * cell, color, 2);
    if (span_start_) pen.line(std::array{copy(*span_start_), copy(*place)}, color, 2);
  }
  return std::move(pen.marks);
}

}  // namespace orogen::editor
