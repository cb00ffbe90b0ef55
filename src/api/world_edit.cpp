// The part of World that reads and changes layers and objects.
#include "api/access.h"
#include "api/field_recipe.h"
#include "api/height_edits.h"
#include "compare/merge.h"
#include "edit/ground_fields.h"
#include "field/sample_blocks.h"
#include "field/weights.h"
#include "orogen/steps.h"
#include "world/contract.h"

namespace orogen {
namespace {

void check_layer(const OpenMap& open, Layer layer) {
  if (!open.map->holds(layer)) fail(ErrorCode::unsupported, "{} has no {}", open.game->title, to_string(layer));
}

FieldRef weight_on(const Field& weight, const Map& map, Report& report) {
  return product_weight({FieldRecipe::on(weight, map, report)});
}

FieldRefOf<LiquidFill> water_up_to(FieldRef level) {
  return mapped_field(std::move(level), [](double height) {
    return !has_value(height)   ? LiquidFill()
           : std::isinf(height) ? LiquidFill::dry()
                                : LiquidFill::of(LiquidKind::water, height);
  });
}

// `spell` gives a value as an array of numbers.
template <class T, class Spell>
std::vector<double> numbers_of(const FieldOf<T>& field, const GridWindow& window, Report& report, Spell spell) {
  constexpr int side = 128;  // Vertices.
  constexpr size_t channels = std::tuple_size_v<std::invoke_result_t<Spell, T>>;
  const size_t columns = static_cast<size_t>(window.cells.width) + 1;
  std::vector<double> numbers(window.cells.vertex_count() * channels);
  sample_blocks(field, window, side, &report, "Reading", [&](int x, int y, const T& value) {
    std::ranges::copy(spell(value), &numbers[(y * columns + x) * channels]);
  });
  return numbers;
}

}  // namespace

std::vector<Layer> World::layers() const {
  std::vector<Layer> all{Layer::height};
  for (const LayerInfo& info : map_->map->layers()) {
    if (info.layer != Layer::height) all.push_back(info.layer);
  }
  return all;
}

std::vector<double> World::read(Layer layer, const GridWindow& window, Report& report) const {
  check_layer(*map_, layer);
  check_window(*map_, window);
  const Map& map = *map_->map;
  if (layer == Layer::surface) {
    return numbers_of(*map.field<SurfaceMix>(layer, report), window, report, [](const SurfaceMix& mix) {
      return std::array{has_value(mix) ? static_cast<double>(mix.strongest()->kind) : no_number};
    });
  }
  if (layer == Layer::liquid) {
    return numbers_of(*map.field<LiquidFill>(layer, report), window, report, [](const LiquidFill& fill) {
      return std::array<double, 1>{!fill.known ? no_number : fill.kind == LiquidKind::none ? -infinity : fill.level};
    });
  }
  if (layer == Layer::tint) {
    return numbers_of(*map.field<Tint>(layer, report), window, report,
                      [](const Tint& tint) { return std::array{tint.r, tint.g, tint.b}; });
  }
  return numbers_of(*map.field(layer, report), window, report, [](double number) { return std::array{number}; });
}

World World::with_layer(Layer layer, const Field& value, const Field& weight, Report& report) const {
  check_layer(*map_, layer);
  if (layer == Layer::surface || layer == Layer::tint)
    fail(ErrorCode::bad_argument, "a {0} is no single number; with_{0} changes it", to_string(layer));
  const Map& map = *map_->map;
  FieldRef numbers = FieldRecipe::on(value, map, report);
  const LayerField values = layer == Layer::liquid ? LayerField(water_up_to(std::move(numbers)))
                                                   : finite_heights(std::move(numbers), map.cells(), report);
  return WorldAccess::next(*this, map.with({layer, values, weight_on(weight, map, report)}, report));
}

World World::with_surface(std::string_view surface, const Field& weight, Report& report) const {
  const Map& map = *map_->map;
  const SurfaceMix only(interned(surface_called(surface, map, map_->game->title, report)));
  return WorldAccess::next(*this,
                           map.with({Layer::surface, constant_field(only), weight_on(weight, map, report)}, report));
}

World World::with_tint(const std::array<Field, 3>& color, const Field& weight, Report& report) const {
  check_layer(*map_, Layer::tint);
  const Map& map = *map_->map;
  std::array<FieldRef, 3> channels;
  std::ranges::transform(color, channels.begin(), [&](const Field& one) { return FieldRecipe::on(one, map, report); });
  const auto tints = [&](const Points& points, std::span<Tint> out) {
    const std::array values{channels[0]->values(points), channels[1]->values(points), channels[2]->values(points)};
    for (size_t i = 0; i < out.size(); ++i) {
      const Tint tint(values[0][i], values[1][i], values[2][i]);
      out[i] = glm::any(glm::isnan(tint)) ? no_value<Tint>() : glm::clamp(tint, 0.0, 255.0);
    }
  };
  return WorldAccess::next(*this,
                           map.with({Layer::tint, make_field<Tint>(tints), weight_on(weight, map, report)}, report));
}

World World::with_steps(std::span<const Script> scripts, uint64_t seed, Report& report) const {
  History history(*this, seed);
  history.run(scripts, report);
  return history.world();
}

World World::with_steps(std::string_view steps, Report& report) const {
  const Script script{std::string(steps)};
  return with_steps({&script, 1}, 0, report);
}

std::vector<MapObject> World::objects(Report& report) const {
  const std::vector<Object> all = map_->map->objects(report);
  return {all.begin(), all.end()};
}

World World::with_formula(std::string_view formula, const EditOptions& options, Report& report) const {
  return WorldAccess::next(*this, edited_by_formula(map_->map, formula, options, report));
}

World World::with_heightmap(const Path& file, const EditOptions& options, Report& report) const {
  return WorldAccess::next(*this,
                           with_own_errors([&] { return edited_by_heightmap(map_->map, file, options, report); }));
}

World World::with_heights(const Terrain& terrain, int x, int y, Report& report) const {
  check_terrain(terrain);
  check_window(*map_, {x, y, terrain.cells});
  return WorldAccess::next(*this, edited_by_terrain(map_->map, terrain, x, y, report));
}

MergedWorld merge(const World& base, const World& ours, const World& theirs, Report& report) {
  Merge merged = with_own_errors(
      [&] { return merge_maps(WorldAccess::open(base), WorldAccess::open(ours), WorldAccess::open(theirs), report); });
  return {WorldAccess::next(ours, std::move(merged.map)), std::move(merged.conflicts)};
}

}  // namespace orogen
