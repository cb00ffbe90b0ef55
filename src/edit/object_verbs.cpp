// The verbs that add, move and remove objects.
#include <set>

#include "core/text.h"
#include "edit/objects.h"
#include "edit/verbs.h"

namespace orogen::verbs {
namespace {

constexpr double same_spot = 0.05;  // Cells between an object's mirror image and what is taken for its twin.

std::vector<ObjectType> types_named(const StepCall& call, const Word& name) {
  std::vector<ObjectType> types = call.map->object_types(name.text, call.report);
  if (!types.empty()) return types;
  std::vector<std::string> known = call.map->object_names(call.report);
  known.insert(known.begin(), {"trees", "rocks"});
  call.fail_at(name, "there is no object '{}'{}", name.text.substr(0, 200), suggestion(name.text, known));
}

// In any case and with either slash. A model's path also answers to its file's name, with or without the ending.
bool answers_to(const Object& object, std::string_view name) {
  const auto plain = [](std::string_view text) {
    std::string lower = to_lower(text);
    std::ranges::replace(lower, '\\', '/');
    return lower;
  };
  const std::string own = plain(object.name);
  const std::string asked = plain(name);
  const std::string_view file = std::string_view(own).substr(own.rfind('/') + 1);
  return asked == own || asked == file || asked == file.substr(0, file.rfind('.'));
}

[[noreturn]] void fail_unknown_object(const StepCall& call, const Word& word, std::span<const Object> all) {
  std::set<std::string> known;
  for (const Object& object : all) known.insert({object.id, object.name});
  const std::vector<std::string> names(known.begin(), known.end());
  call.fail_at(word, "the map has no object '{}'{}", word.text.substr(0, 200), suggestion(word.text, names));
}

// By its id, or by its name if it is the only one.
Object one_object(const StepCall& call, const Word& word) {
  if (std::optional<Object> found = call.map->find_object(word.text, call.report)) return std::move(*found);
  const std::vector<Object> all = call.map->objects(call.report);
  const auto is_named = [&](const Object& object) { return answers_to(object, word.text); };
  const auto count = std::ranges::count_if(all, is_named);
  if (count == 0) fail_unknown_object(call, word, all);
  const Object& first = *std::ranges::find_if(all, is_named);
  if (count > 1) call.fail_at(word, "{} objects are named '{}'; give an id, such as {}", count, word.text, first.id);
  return first;
}

// The object of the same name that stands where the motion takes this one.
std::optional<Object> twin_of(const Object& object, const Motion& motion, const StepCall& call) {
  const DVec2 cell = call.map->frame().to_cell(motion(object.place()));
  for (Object& near : call.map->objects_in(Extent::around(cell, same_spot), call.report)) {
    if (near.name == object.name && near.id != object.id) return std::move(near);
  }
  return std::nullopt;
}

double ground_at(const StepCall& call, DVec2 place) {
  const GridFrame frame = call.map->frame();
  return call.map->field(Layer::height, call.report)->at(typed_cell(frame, place)) * frame.cell_size;
}

// As far above the ground there as it was above its own.
Object stood_at(Object object, DVec2 place, const StepCall& call) {
  const double above = object.position[2] - ground_at(call, object.place());
  const Motion shift = Motion::shifting(place - object.place());
  object = moved(std::move(object), shift);
  object.position = {place.x, place.y, object.position[2]};
  if (const double ground = ground_at(call, place); has_value(ground))
    set_height(object, ground + (has_value(above) ? above : 0));
  return object;
}

void turn_and_scale(Object& object, const StepCall& call) {
  if (const Word* yaw = call.option("yaw")) object.yaw = Motion().yaw(call.number(*yaw, -1e6, 1e6));
  object.scale = call.number_or("scale", object.scale, 1e-3, 1e3);
}

// Which objects `remove NAME` or `remove KIND` means.
std::function<bool(const Object&)> matcher_for(const StepCall& call, const Word& word) {
  const std::string typed = to_lower(word.text);
  if (typed == "all") return [](const Object&) { return true; };
  for (int kind = 0; kind <= static_cast<int>(ObjectKind::entity); ++kind) {
    const std::string name(to_string(static_cast<ObjectKind>(kind)));
    if (typed == name || typed == name + "s")
      return [kind](const Object& object) { return object.kind == static_cast<ObjectKind>(kind); };
  }
  std::set<std::string> names;
  for (const ObjectType& type : call.map->object_types(word.text, call.report)) names.insert(type.model.name);
  return [names, typed, &call](const Object& object) {
    return names.contains(object.name) || answers_to(object, typed) ||
           call.map->is_of_family(object.name, typed, call.report);
  };
}

}  // namespace

MapRef place(StepCall& call) {
  const std::vector<ObjectType> types = types_named(call, *call.argument(0));
  const DVec2 at = call.point_on_map(call.required("at"));
  const glm::ivec2 spot(call.map->frame().to_cell(at) * 16.0);
  Object object = types[hash(spot.x, spot.y, static_cast<uint32_t>(call.seed())) % types.size()].model;
  object.id.clear();
  object.bounds.reset();
  object.position = {at.x, at.y, 0};
  turn_and_scale(object, call);

  ObjectChanges changes;
  for (const Motion& copy : copies_in_world(call.state.symmetry, *call.map)) {
    Object twin = moved(object, copy);
    twin.position[2] = ground_at(call, twin.place());
    const auto is_there = [&](const Object& earlier) {
      return glm::distance(earlier.place(), twin.place()) < same_spot * call.map->frame().cell_size;
    };
    if (has_value(twin.position[2]) && std::ranges::none_of(changes.added, is_there))
      changes.added.push_back(std::move(twin));
  }
  return call.map->with_objects(changes, call.report);
}

MapRef move(StepCall& call) {
  if (call.step.options.empty()) std::ignore = call.required("to");
  const Object before = one_object(call, *call.argument(0));
  Object after = call.option("to") != nullptr ? stood_at(before, call.point_on_map(*call.option("to")), call) : before;
  turn_and_scale(after, call);

  ObjectChanges changes{.changed = {after}};
  const std::vector<Motion> copies = copies_in_world(call.state.symmetry, *call.map);
  for (const Motion& copy : std::span(copies).subspan(1)) {
    const std::optional<Object> twin = twin_of(before, copy, call);
    if (!twin || std::ranges::count(changes.changed, twin->id, &Object::id) > 0) continue;
    Object& changed = changes.changed.emplace_back(stood_at(*twin, copy(after.place()), call));
    if (call.option("yaw") != nullptr) changed.yaw = copy.yaw(after.yaw);
    if (call.option("scale") != nullptr) changed.scale = after.scale;
  }
  return call.map->with_objects(changes, call.report);
}

MapRef remove(StepCall& call) {
  const Word& word = *call.argument(0);
  const Map& map = *call.map;
  std::set<std::string> ids;
  if (const std::optional<Object> named = map.find_object(word.text, call.report)) {
    if (call.weight()->at(map.frame().to_cell(named->place())) >= half_weight) {
      ids.insert(named->id);
      for (const Motion& copy : copies_in_world(call.state.symmetry, map)) {
        if (const std::optional<Object> twin = copy == Motion() ? std::nullopt : twin_of(*named, copy, call))
          ids.insert(twin->id);
      }
    }
  } else {
    const std::function<bool(const Object&)> matches = matcher_for(call, word);
    for (const Object& object : objects_under(*call.weight(), map, call.report)) {
      if (matches(object)) ids.insert(object.id);
    }
    const auto is_a_kind = [&] {
      Object any;
      for (int kind = 0; kind <= static_cast<int>(ObjectKind::entity); ++kind) {
        any.kind = static_cast<ObjectKind>(kind);
        if (matches(any)) return true;
      }
      return false;
    };
    if (ids.empty() && !is_a_kind() && map.object_types(word.text, call.report).empty()) {
      const std::vector<Object> all = map.objects(call.report);
      if (std::ranges::none_of(all, matches)) fail_unknown_object(call, word, all);
    }
  }
  if (!ids.empty()) return map.with_objects({.removed = {ids.begin(), ids.end()}}, call.report);
  call.warn("no_effect", fmt::format("there is no '{}' to remove there", word.text));
  return call.map;
}

MapRef scatter(StepCall& call) {
  constexpr double closest = 0.25;  // Cells.
  Scattering plan{types_named(call, *call.argument(0)), call.own_weight()};
  plan.spacing = call.number_or("spacing", plan.types[0].spacing, closest, max_grid_side);
  plan.seed = call.seed();
  plan.copies = copies_in_world(call.state.symmetry, *call.map);
  const ObjectChanges changes{.added = scattered(*call.map, plan, call.report)};
  if (!changes.empty()) return call.map->with_objects(changes, call.report);
  call.warn("no_effect", "this scatter finds no free, dry and gentle ground");
  return call.map;
}

}  // namespace orogen::verbs
