#include "games/wc3/edit/marks.h"

#include "games/wc3/edit/objects.h"

namespace orogen::wc3 {
namespace {

constexpr double mark_reach = 2;     // Cells.
constexpr size_t most_examples = 9;  // Of a type, for a copy to take its marks from.

struct Mark {
  DVec2 offset{0};  // From its doodad, in world units.
  uint8_t bits = 0;
};

std::optional<size_t> sample_index(const Samples& samples, const Ground& ground, DVec2 place,
                                   glm::ivec2* found = nullptr) {
  const DVec2 at = ground.frame().to_cell(place) * double{samples_per_cell};
  if (!(at.x >= 0 && at.y >= 0 && at.x < samples.size.x && at.y < samples.size.y)) return std::nullopt;
  if (found != nullptr) *found = at;
  return samples.index(at);
}

// Shares the marks out among the doodads of then.
class MarkOwners {
 public:
  MarkOwners(const Contents& then, const Marking& marking)
      : then_(then),
        kind_(marking.kind),
        marks_(marking.old_marks()),
        lean_(kind_ == MarkKind::shadow ? cell_size / 2 : 0) {}

  // Those that lie nearer to it than to any other doodad that has some.
  [[nodiscard]] std::vector<Mark> of(const Object& doodad) const {
    std::vector<Mark> marks;
    if (!has_marks(doodad)) return marks;
    std::vector<const Object*> rivals =
        then_.objects.within(Extent::around(doodad.place(), 2 * mark_reach * cell_size));
    std::erase_if(rivals, [&](const Object* other) { return other->id == doodad.id || !has_marks(*other); });
    const GridFrame frame = then_.ground.frame();
    const glm::ivec2 middle = frame.to_cell(doodad.place() + lean_) * double{samples_per_cell};
    const int reach = static_cast<int>(mark_reach * samples_per_cell);
    for_each_point(glm::max(middle - reach, 0), glm::min(middle + reach, marks_.size), [&](glm::ivec2 at) {
      const uint8_t bits = marks_.bytes[marks_.index(at)];
      if (bits == 0) return;
      const DVec2 place = frame.to_world(Samples::point(at));
      const double distance = glm::distance(place - lean_, doodad.place());
      const auto is_nearer = [&](const Object* other) {
        return glm::distance(place - lean_, other->place()) < distance;
      };
      if (std::ranges::none_of(rivals, is_nearer)) marks.push_back({place - doodad.place(), bits});
    });
    return marks;
  }

  // Of a typical doodad of its type, and that doodad's yaw.
  const std::pair<std::vector<Mark>, double>& usual_for(const std::string& name) {
    if (examples_.empty()) {
      for (const Object* object : then_.objects.within(Extent::everywhere())) {
        std::vector<const Object*>& some = examples_[object->name];
        if (some.size() < most_examples) some.push_back(object);
      }
    }
    const auto [found, is_new] = usual_.try_emplace(name);
    if (!is_new) return found->second;
    std::vector<std::pair<std::vector<Mark>, double>> all;
    for (const Object* example : examples_[name]) all.emplace_back(of(*example), example->yaw);
    std::ranges::stable_sort(all, {}, [](const auto& one) { return one.first.size(); });
    if (!all.empty()) found->second = all[all.size() / 2];
    return found->second;
  }

 private:
  // One that has any has them where it stands.
  [[nodiscard]] bool has_marks(const Object& object) const {
    if (record_of(object).list != List::doodads) return false;
    const bool can_be_destroyed = object.name[1] == 'T' || (object.name[0] == 'B' && object.name[1] <= '9');
    if (kind_ == MarkKind::pathing && (is_tree(object) || can_be_destroyed)) return false;
    const std::optional<size_t> index = sample_index(marks_, then_.ground, object.place() + lean_);
    return index && marks_.bytes[*index] != 0;
  }

  const Contents& then_;
  MarkKind kind_;
  Samples marks_;
  DVec2 lean_;  // From a doodad to the middle of its marks.
  std::map<std::string, std::vector<const Object*>> examples_;
  std::map<std::string, std::pair<std::vector<Mark>, double>> usual_;
};

std::vector<Fate> fates_of_all(const Contents& then, const Contents& now) {
  std::vector<Fate> fates;
  for (const Object* object : now.objects.within(Extent::everywhere())) {
    const Object* old = then.objects.find(object->id);
    fates.push_back({old != nullptr ? std::optional(*old) : std::nullopt, *object});
  }
  return fates;
}

}  // namespace

void follow_doodads(Samples& samples, const Follower& follower, const Contents& now, const Marking& marking) {
  const Contents& then = *follower.true_of;
  std::vector<Fate> fates = marking.starts_bare ? fates_of_all(then, now) : fates_since(follower, now);
  std::erase_if(fates, [&](const Fate& fate) {
    const bool stays = fate.was && fate.now && follower.motion(fate.was->place()) == fate.now->place() &&
                       (marking.kind == MarkKind::shadow || follower.motion.yaw(fate.was->yaw) == fate.now->yaw);
    return (stays && !marking.starts_bare) || record_of(fate.was ? *fate.was : *fate.now).list != List::doodads;
  });
  if (fates.empty()) return;

  MarkOwners owners(then, marking);
  std::vector<std::vector<Mark>> old_marks(fates.size());
  for (size_t i = 0; i < fates.size(); ++i) {
    if (fates[i].was) old_marks[i] = owners.of(*fates[i].was);
    if (marking.starts_bare) continue;
    for (const Mark& mark : old_marks[i]) {
      glm::ivec2 at(0);
      const auto index = sample_index(samples, now.ground, follower.motion(fates[i].was->place() + mark.offset), &at);
      if (index) samples.bytes[*index] = (samples.bytes[*index] & ~mark.bits) | (marking.plain(at) & mark.bits);
    }
  }
  for (size_t i = 0; i < fates.size(); ++i) {
    const auto& [was, doodad] = fates[i];
    if (!doodad) continue;
    const auto& [marks, yaw] = was ? std::pair(std::move(old_marks[i]), was->yaw) : owners.usual_for(doodad->name);
    const double quarters = marking.kind == MarkKind::pathing ? std::round((doodad->yaw - yaw) / 90) : 0;
    const Motion turn = Motion::turning(90 * quarters);
    for (const Mark& mark : marks) {
      const auto index = sample_index(samples, now.ground, doodad->place() + turn.direction(mark.offset));
      if (index) samples.bytes[*index] |= mark.bits;
    }
  }
}

}  // namespace orogen::wc3
