// The middle line of a river or a road, and how a point stands to it. All in cells.
#pragma once

#include <unordered_map>

#include "field/motion.h"

namespace orogen::landscape {

struct Station {
  DVec2 place{0};
  double level = 0;  // Of the water, or of the road.
  double half_width = 1;
};
using Course = std::vector<Station>;

// With stations about `step` apart, and the same ends.
Course evenly_spaced(const Course& course, double step);
// Each pass moves every station but the ends halfway to the middle of its neighbours.
void smooth_places(Course& course, int passes);
Course moved_course(Course course, const Motion& motion);

// A point, seen from the nearest place of one stretch between two stations.
struct Beside {
  double distance = infinity;  // From the middle line.
  double level = 0;
  double half_width = 0;

  [[nodiscard]] double past_edge() const { return distance - half_width; }
};

class CourseIndex {
 public:
  // Only points within `reach` of a course's edge will find it.
  CourseIndex(std::span<const Course> courses, double reach);

  // Calls visit(beside) for each stretch that the point may be within reach of.
  template <class Visit>
  void for_each_near(DVec2 point, const Visit& visit) const {
    const auto found = squares_.find(key_of(glm::floor(point / square_side)));
    if (found == squares_.end()) return;
    for (const uint32_t stretch : found->second) visit(beside(stretches_[stretch], point));
  }
  // The stretch whose edge is nearest; at an infinite distance if none is within reach.
  [[nodiscard]] Beside nearest(DVec2 point) const;
  // All that is within reach.
  [[nodiscard]] const Extents& support() const { return support_; }

 private:
  static constexpr double square_side = 4;
  using Stretch = std::array<Station, 2>;

  static uint64_t key_of(DVec2 square);
  static Beside beside(const Stretch& stretch, DVec2 point);

  std::vector<Stretch> stretches_;
  std::unordered_map<uint64_t, std::vector<uint32_t>> squares_;
  Extents support_;
};

}  // namespace orogen::landscape
