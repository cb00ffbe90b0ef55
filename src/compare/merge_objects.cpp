// Objects are matched by their ids.
#include "compare/merge_parts.h"
#include "edit/objects.h"

namespace orogen {
namespace {

// An object that only rose with the ground has not changed, so its height counts from there.
std::map<std::string, Object> grounded_objects(const Map& map, Report& report) {
  std::vector<Object> objects = map.objects(report);
  const std::vector<double> ground = ground_under(objects, map, report);
  std::map<std::string, Object> by_id;
  for (size_t i = 0; i < objects.size(); ++i) {
    if (has_value(ground[i])) set_height(objects[i], objects[i].position[2] - ground[i]);
    by_id.emplace(objects[i].id, objects[i]);
  }
  return by_id;
}

class ObjectMerger {
 public:
  ObjectMerger(const MergeSides& sides, Report& report)
      : base_(grounded_objects(*sides.base, report)),
        ours_(grounded_objects(*sides.ours, report)),
        theirs_(grounded_objects(*sides.theirs, report)),
        cell_(sides.base->frame().cell_size) {}

  ObjectChanges run(std::vector<Conflict>& conflicts) const {
    ObjectChanges changes;
    for (const auto& [id, old] : base_) {
      const Object* own = find(ours_, id);
      const Object* wanted = find(theirs_, id);
      if (is_same(wanted, &old) || is_same(wanted, own)) continue;
      if (!is_same(own, &old)) {
        const Point at = (own != nullptr ? own : &old)->position;
        conflicts.push_back({"object", fmt::format("both changed {} ({})", id, old.name), Bounds{at, at}});
      } else if (wanted == nullptr) {
        changes.removed.push_back(id);
      } else {
        changes.changed.push_back(*wanted);
      }
    }
    // Both sides number their new objects from the same count, so there an id says nothing.
    std::multimap<double, const Object*> our_new;
    for (const auto& [id, own] : ours_) {
      if (!base_.contains(id) && has_value(own.position[0])) our_new.emplace(own.position[0], &own);
    }
    for (const auto& [id, wanted] : theirs_) {
      if (base_.contains(id)) continue;
      const auto first = our_new.lower_bound(wanted.position[0] - slack());
      const auto last = our_new.upper_bound(wanted.position[0] + slack());
      const Object* added = &wanted;
      if (std::none_of(first, last, [&](const auto& own) { return is_same(own.second, added); }))
        changes.added.push_back(wanted);
    }
    return changes;
  }

 private:
  static const Object* find(const std::map<std::string, Object>& objects, const std::string& id) {
    const auto found = objects.find(id);
    return found == objects.end() ? nullptr : &found->second;
  }

  [[nodiscard]] double slack() const { return 0.005 * cell_; }

  // Both may be absent.
  [[nodiscard]] bool is_same(const Object* a, const Object* b) const {
    if (a == nullptr || b == nullptr) return a == b;
    return a->name == b->name && a->traits == b->traits && !differ(a->position[0], b->position[0], slack()) &&
           !differ(a->position[1], b->position[1], slack()) && !differ(a->position[2], b->position[2], 2 * slack()) &&
           !differ(std::remainder(a->yaw - b->yaw, 360), 0, 0.01) && !differ(a->scale, b->scale, 1e-3);
  }

  std::map<std::string, Object> base_;
  std::map<std::string, Object> ours_;
  std::map<std::string, Object> theirs_;
  double cell_;
};

void stand_on(const Map& map, std::span<Object> objects, Report& report) {
  const std::vector<double> ground = ground_under(objects, map, report);
  for (size_t i = 0; i < objects.size(); ++i) {
    if (has_value(ground[i])) set_height(objects[i], objects[i].position[2] + ground[i]);
  }
}

}  // namespace

MapRef merge_objects(const MapRef& merged, const MergeSides& sides, std::vector<Conflict>& conflicts, Report& report) {
  ObjectChanges changes = ObjectMerger(sides, report).run(conflicts);
  if (!takes_new_objects(*merged, report) && changes.added.size() + changes.removed.size() > 0) {
    conflicts.push_back({"object", fmt::format("theirs added {} objects and removed {}, which here can only be moved",
                                               changes.added.size(), changes.removed.size())});
    changes = {.changed = std::move(changes.changed)};
  }
  stand_on(*merged, changes.changed, report);
  stand_on(*merged, changes.added, report);
  return changes.empty() ? merged : merged->with_objects(changes, report);
}

}  // namespace orogen
