// The verbs that change one layer.
#include <mutex>
#include <set>

#include "core/text.h"
#include "edit/ground_fields.h"
#include "edit/verbs.h"
#include "field/raster.h"
#include "field/weights.h"

namespace orogen::verbs {
namespace {

FieldRef heights_on_every_copy(const StepCall& call) {
  FieldRef value = finite_heights(call.formula(*call.argument(0)), call.map->cells(), call.report);
  if (call.state.symmetry == Symmetry::none) return value;
  return repeated_value(value, call.own_weight(), call.copies());
}

MapRef switch_layer(StepCall& call, Layer layer) {
  constexpr std::array<std::string_view, 2> states{"off", "on"};
  return call.apply(layer, constant_field(static_cast<double>(call.choice(*call.argument(0), states))));
}

// The lowest ground within `reach` cells of each point, each way.
std::vector<double> lowest_ground(const FieldOf<double>& height, const Points& points, double reach) {
  std::vector<double> lowest = height.values({points.x, points.y});
  for (int way = 0; way < 9 && reach > 0; ++way) {
    const DVec2 step(glm::ivec2(way % 3, way / 3) - 1);
    if (step == DVec2(0)) continue;
    const std::vector<double> near = height.values(moved_points(points, Motion::shifting(step * reach)));
    for (size_t i = 0; i < lowest.size(); ++i) lowest[i] = std::fmin(lowest[i], near[i]);
  }
  return lowest;
}

int64_t level_key(double level) { return std::llround(std::clamp(level, -1e9, 1e9) * 64); }

// The levels of the waters that stand higher than `level` over ground that lies lower, which the step brings down.
std::set<int64_t> lowered_levels(const StepCall& call, const FieldOf<double>& weight, double level) {
  const FieldRef height = call.map->field(Layer::height, call.report);
  const FieldRefOf<LiquidFill> liquid = call.map->field<LiquidFill>(Layer::liquid, call.report);
  std::set<int64_t> levels;
  std::mutex mutex;
  for_each_vertex_block(weight.support(), call.map->cells(), [&](const Points& vertices) {
    const std::vector<LiquidFill> fills = liquid->values(vertices);
    std::vector<uint32_t> higher;
    for (uint32_t i = 0; i < fills.size(); ++i) {
      if (fills[i].kind != LiquidKind::none && fills[i].level > level) higher.push_back(i);
    }
    const PointList places = PointList::chosen(vertices, higher);
    const std::vector<double> heights = height->values(places);
    const std::vector<double> weights = weight.values(places);
    const std::scoped_lock lock(mutex);
    for (size_t i = 0; i < higher.size(); ++i) {
      if (heights[i] < level && weights[i] >= half_weight) levels.insert(level_key(fills[higher[i]].level));
    }
  });
  return levels;
}

}  // namespace

MapRef height(StepCall& call) { return call.apply(Layer::height, heights_on_every_copy(call)); }

MapRef raise(StepCall& call) {
  const auto raised = [rise = heights_on_every_copy(call)](const Points& sites, std::span<double> out) {
    rise->sample(sites, out);
    for (size_t i = 0; i < out.size(); ++i) out[i] += sites.z[i];
  };
  return call.apply(Layer::height, make_field<double>(raised));
}

MapRef smooth(StepCall& call) {
  const Map& map = *call.map;
  const Layer layer = map.holds(Layer::relief) ? Layer::relief : Layer::height;
  // On a coarse mesh it must reach the next vertex.
  const double usual_radius = std::max(2.0, 1.5 * map.layer_info(layer).value_or(LayerInfo()).spacing);
  const double radius =
      call.argument(0) != nullptr ? call.number(*call.argument(0), 0, widest_local_blur) : usual_radius;
  return call.apply(layer, blurred_field(map.field(layer, call.report), radius, map.cells()));
}

MapRef paint(StepCall& call) {
  return call.apply(Layer::surface, constant_field(SurfaceMix(interned(call.surface(*call.argument(0))))));
}

MapRef water(StepCall& call) {
  if (equals_ignoring_case(call.argument(0)->text, "none"))
    return call.apply(Layer::liquid, constant_field(LiquidFill::dry()));
  constexpr std::array<std::string_view, 4> kinds{"water", "ocean", "lava", "slime"};
  const size_t kind = call.option("kind") != nullptr ? call.choice(*call.option("kind"), kinds) : 0;
  const LiquidFill fill = LiquidFill::of(static_cast<LiquidKind>(kind + 1), call.number(*call.argument(0), -1e9, 1e9));

  call.need(Layer::liquid);
  const double shore = call.map->layer_info(Layer::liquid)->shore;
  const FieldRef weight = call.weight();
  const FieldRef ground = call.map->field(Layer::height, call.report);
  const FieldRefOf<LiquidFill> old_liquid = call.map->field<LiquidFill>(Layer::liquid, call.report);
  const std::set<int64_t> lowered = lowered_levels(call, *weight, fill.level);
  const auto filled = [&](const Points& sites, std::span<LiquidFill> out) {
    const std::vector<double> lowest = lowest_ground(*ground, sites, shore);
    old_liquid->sample(sites, out);
    for (size_t i = 0; i < out.size(); ++i) {
      // A lake that is let down leaves its shallows too, or they would hang in the air.
      const bool is_let_down = out[i].kind != LiquidKind::none && lowered.contains(level_key(out[i].level));
      out[i] = lowest[i] < fill.level || is_let_down ? fill : LiquidFill();
    }
  };
  return call.apply(Layer::liquid, make_field<LiquidFill>(filled), weight);
}

MapRef hole(StepCall& call) { return switch_layer(call, Layer::hole); }

MapRef blight(StepCall& call) { return switch_layer(call, Layer::blight); }

MapRef tint(StepCall& call) {
  const Word& word = *call.argument(0);
  const std::vector<double> channels = call.numbers(word, 3, "R,G,B");
  if (std::ranges::min(channels) < 0 || std::ranges::max(channels) > 255)
    call.fail_at(word, "red, green and blue are from 0 to 255");
  return call.apply(Layer::tint, constant_field(Tint(channels[0], channels[1], channels[2])));
}

MapRef area(StepCall& call) {
  constexpr int64_t largest_id = (1 << 24) - 1;  // What a float holds exactly; the game's own stay below 20,000.
  return call.apply(Layer::area, constant_field(static_cast<double>(call.integer(*call.argument(0), 0, largest_id))));
}

}  // namespace orogen::verbs
