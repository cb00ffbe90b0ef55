// Compares doodads, buildings, units, entities and parties.
#include <unordered_map>
#include <utility>

#include "compare/diff_parts.h"

namespace orogen {
namespace {

// Takes out of both those of one id that differ only by how a file rounds them, as after two mirrors.
void drop_rounded_twins(std::vector<Object>& was, std::vector<Object>& now, double cell_size) {
  const double slack = 1e-3 * cell_size;
  std::unordered_map<std::string, const Object*> old;
  for (const Object& object : was) old.emplace(object.id, &object);
  std::set<std::string> twins;
  for (const Object& object : now) {
    const auto found = old.find(object.id);
    if (found == old.end()) continue;
    const Object& twin = *found->second;
    // A party has no height of its own, and so does not change with the ground.
    const bool is_as_high = object.kind == ObjectKind::party || !differ(twin.position[2], object.position[2], slack);
    const bool stands_alike = glm::distance(twin.place(), object.place()) <= slack && is_as_high;
    const bool is_posed_alike =
        !differ(std::remainder(twin.yaw - object.yaw, 360), 0, 0.01) && !differ(twin.scale, object.scale, 1e-4);
    if (twin.name == object.name && twin.traits == object.traits && stands_alike && is_posed_alike)
      twins.insert(object.id);
  }
  for (std::vector<Object>* objects : {&was, &now})
    std::erase_if(*objects, [&](const Object& object) { return twins.contains(object.id); });
}

}  // namespace

std::vector<ObjectChange> compare_objects(const Map& before, const Map& after, Report& report) {
  using Kind = ObjectChange::Kind;
  const auto place = [](const Object& object) {
    return DVec3(object.position[0], object.position[1], object.position[2]);
  };
  std::vector<Object> was = before.objects(report);
  std::vector<Object> now = after.objects(report);
  // Editors renumber objects when they save, so those of the same kind in the same place are set aside first.
  const auto by_look = [](const Object& a, const Object& b) {
    return std::tie(a.name, a.position, a.traits, a.yaw, a.scale) <
           std::tie(b.name, b.position, b.traits, b.yaw, b.scale);
  };
  for (std::vector<Object>* objects : {&was, &now}) {
    std::erase_if(*objects, [&](const Object& object) { return std::isnan(glm::length(place(object))); });
    for (Object& object : *objects) {
      if (!has_value(object.yaw + object.scale)) object.yaw = object.scale = 0;  // They could not be sorted.
    }
    std::ranges::stable_sort(*objects, by_look);
  }
  std::vector<Object> gone;
  std::vector<Object> come;
  std::ranges::set_difference(was, now, std::back_inserter(gone), by_look);
  std::ranges::set_difference(now, was, std::back_inserter(come), by_look);
  drop_rounded_twins(gone, come, after.frame().cell_size);
  // What is left in its place was turned, scaled or given other keys.
  const auto by_place = [](const Object& a, const Object& b) {
    return std::tie(a.name, a.position) < std::tie(b.name, b.position);
  };
  std::vector<Object> altered;
  std::ranges::set_intersection(come, gone, std::back_inserter(altered), by_place);
  for (std::vector<Object>* objects : {&gone, &come})
    std::ranges::set_difference(std::exchange(*objects, {}), altered, std::back_inserter(*objects), by_place);
  std::multimap<std::pair<std::string, std::string>, DVec3> unmatched;
  for (const Object& object : gone) unmatched.emplace(std::pair(object.name, object.id), place(object));
  std::vector<ObjectChange> changes;
  for (const Object& object : come) {
    const auto old = unmatched.extract({object.name, object.id});
    changes.push_back({old ? Kind::moved : Kind::added, object.name, place(object),
                       old ? glm::distance(old.mapped(), place(object)) : 0});
  }
  for (const auto& [names, position] : unmatched) changes.push_back({Kind::removed, names.first, position});
  for (const Object& object : altered) changes.push_back({Kind::changed, object.name, place(object)});
  return changes;
}

void list_objects(std::span<const ObjectChange> objects, std::vector<Change>& changes) {
  constexpr std::array<std::string_view, 4> verbs{"added", "removed", "moved", "changed"};
  for (size_t kind = 0; kind < verbs.size(); ++kind) {
    std::vector<Change> found;
    for (const ObjectChange& object : objects) {
      if (object.kind != ObjectChange::Kind(kind)) continue;
      const std::string distance = object.distance > 0 ? fmt::format(" by {:.4g}", object.distance) : "";
      found.push_back({"object", fmt::format("{} {}{}", object.name, verbs[kind], distance), 1,
                       Spread{object.position, object.position}.bounds()});
    }
    list_some(std::move(found), verbs[kind], changes);
  }
}

}  // namespace orogen
