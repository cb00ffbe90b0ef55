// Compares doodads, buildings, units, entities and parties.
#include <utility>

#include "compare/diff_parts.h"

namespace orogen {

std::vector<ObjectChange> compare_objects(const Map& before, const Map& after, Report& report) {
  using Kind = ObjectChange::Kind;
  const auto place = [](const Object& object) {
    return DVec3(object.position[0], object.position[1], object.position[2]);
  };
  std::vector<Object> was = before.objects(report);
  std::vector<Object> now = after.objects(report);
  // Editors renumber objects when they save, so those of the same kind in the same place are set aside first.
  const auto by_look = [](const Object& a, const Object& b) {
    return std::tie(a.name, a.position, a.traits) < std::tie(b.name, b.position, b.traits);
  };
  for (std::vector<Object>* objects : {&was, &now}) {
    std::erase_if(*objects, [&](const Object& object) { return std::isnan(glm::length(place(object))); });
    std::ranges::stable_sort(*objects, by_look);
  }
  std::vector<Object> gone;
  std::vector<Object> come;
  std::ranges::set_difference(was, now, std::back_inserter(gone), by_look);
  std::ranges::set_difference(now, was, std::back_inserter(come), by_look);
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
