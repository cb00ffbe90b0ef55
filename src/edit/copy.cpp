#include "edit/copy.h"

#include "edit/objects.h"
#include "field/weights.h"

namespace orogen {
namespace {

FieldRefOf<SurfaceMix> classes_of(FieldRefOf<SurfaceMix> surfaces) {
  std::array<const Surface*, surface_class_count> classes{};
  for (size_t kind = 0; kind < classes.size(); ++kind) classes[kind] = interned({static_cast<SurfaceClass>(kind)});
  return mapped_field(std::move(surfaces), [classes](const SurfaceMix& own) {
    SurfaceMix mix;
    for (size_t i = 0; i < SurfaceMix::capacity && own.surfaces[i] != nullptr; ++i)
      mix.add(classes.at(static_cast<size_t>(own.surfaces[i]->kind)), own.shares[i]);
    return mix;
  });
}

// A layer of the source, where and as the target is to have it.
LayerField carried(const Copying& copying, Layer layer, Report& report) {
  const auto in_place = [&](const auto& field) -> LayerField { return moved_field(field, copying.motion); };
  LayerField value = std::visit(in_place, copying.source->read(layer, report));
  const double lift = copying.lift;
  if ((layer == Layer::height || layer == Layer::relief) && lift != 0)
    return mapped_field(std::get<FieldRef>(value), [lift](double height) { return height + lift; });
  if (layer == Layer::surface && copying.is_foreign) return classes_of(std::get<FieldRefOf<SurfaceMix>>(value));
  if (layer != Layer::liquid) return value;
  return mapped_field(std::get<FieldRefOf<LiquidFill>>(value), [lift, foreign = copying.is_foreign](LiquidFill fill) {
    fill.level += lift;
    if (foreign) fill.variety = 0;
    return fill;
  });
}

// Ground that has no cliffs of its own goes onto one cliff layer, that of the place where its middle lands.
void level_cliffs(const Map& target, const FieldRef& weight, std::vector<Edit>& edits, Report& report) {
  const Extent reach = hull_of(weight->support()).within(Extent::of(target.cells()));
  if (reach.empty()) return;
  edits.push_back({Layer::cliff, constant_field(target.field(Layer::cliff, report)->at(reach.middle())), weight});
  edits.push_back({Layer::ramp, constant_field(0.0), weight});
}

std::vector<Edit> edits_for(const Map& target, const Copying& copying, Report& report) {
  constexpr std::array neutral{Layer::height, Layer::surface, Layer::liquid, Layer::hole};
  const auto source_has = [&](Layer layer) {
    return copying.source->holds(layer) && (!copying.is_foreign || std::ranges::count(neutral, layer) > 0);
  };
  std::vector<Edit> edits;
  if (target.holds(Layer::cliff) && !source_has(Layer::cliff)) level_cliffs(target, copying.weight, edits, report);
  for (const LayerInfo& info : target.layers()) {
    const Layer layer = info.layer == Layer::relief && !source_has(Layer::relief) ? Layer::height : info.layer;
    if (source_has(layer)) edits.push_back({layer, carried(copying, layer, report), copying.weight});
  }
  return edits;
}

ObjectChanges object_changes(const Map& target, const Copying& copying, Report& report) {
  ObjectChanges changes;
  for (const Object& old : objects_under(*copying.weight, target, report)) changes.removed.push_back(old.id);
  const Map& source = *copying.source;
  std::vector<Object> objects = objects_under(*moved_field(copying.weight, copying.motion.inverse()), source, report);
  const std::vector<double> old_ground = ground_under(objects, source, report);
  const Motion motion = source.frame().motion().inverse().then(copying.motion).then(target.frame().motion());
  for (Object& object : objects) object = moved(std::move(object), motion);
  const std::vector<double> new_ground = ground_under(objects, target, report);
  for (size_t i = 0; i < objects.size(); ++i) {
    if (!has_value(new_ground[i])) continue;
    if (has_value(old_ground[i])) set_height(objects[i], objects[i].position[2] + (new_ground[i] - old_ground[i]));
    objects[i].id.clear();
    changes.added.push_back(std::move(objects[i]));
  }
  return changes;
}

}  // namespace

MapRef copied_onto(MapRef target, std::span<const Copying> copies, Report& report) {
  std::vector<Edit> edits;
  for (const Copying& copying : copies)
    std::ranges::move(edits_for(*target, copying, report), std::back_inserter(edits));
  target = target->edited(edits, report);
  for (const Copying& copying : copies) {
    if (copying.is_foreign || !takes_new_objects(*target, report)) continue;
    const ObjectChanges changes = object_changes(*target, copying, report);
    if (!changes.empty()) target = target->with_objects(changes, report);
  }
  return target;
}

}  // namespace orogen
