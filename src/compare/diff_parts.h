// The comparisons that make up a difference, and the wording that they share.
#pragma once

#include "compare/diff.h"
#include "kit/findings.h"

namespace orogen {

// `lined_up` is where the second map's south-west corner lies on the first one's grid. Without one, both maps are
// probed at the second's vertices.
ChangeGrid compare_ground(const Map& before, const Map& after, std::optional<glm::ivec2> lined_up, Report& report);
void list_areas(const ChangeGrid& grid, std::vector<Change>& changes);

std::vector<ObjectChange> compare_objects(const Map& before, const Map& after, Report& report);
void list_objects(std::span<const ObjectChange> objects, std::vector<Change>& changes);

void list_members(const Archive& before, const Archive& after, std::vector<Change>& changes, Report& report);

struct Spread {
  DVec3 min{infinity};
  DVec3 max{-infinity};

  void add(const DVec3& point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
  [[nodiscard]] Bounds bounds() const { return {point_of(min), point_of(max)}; }
};

inline std::string counted(size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

// Appends the first few, and one change that stands for the rest.
void list_some(std::vector<Change> found, std::string_view rest_are, std::vector<Change>& changes);

}  // namespace orogen
