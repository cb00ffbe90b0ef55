#include "landscape/course.h"

namespace orogen::landscape {
namespace {

Station between(const Station& a, const Station& b, double share) {
  return {a.place + (b.place - a.place) * share, a.level + (b.level - a.level) * share,
          a.half_width + (b.half_width - a.half_width) * share};
}

}  // namespace

Course evenly_spaced(const Course& course, double step) {
  std::vector<double> along{0};
  for (size_t i = 1; i < course.size(); ++i)
    along.push_back(along.back() + glm::distance(course[i - 1].place, course[i].place));
  if (!(along.back() > 0)) return {course.front(), course.back()};
  const int pieces = static_cast<int>(std::ceil(along.back() / step));
  Course even{course.front()};
  size_t next = 1;
  for (int piece = 1; piece < pieces; ++piece) {
    const double wanted = along.back() * piece / pieces;
    while (along[next] < wanted) ++next;
    even.push_back(
        between(course[next - 1], course[next], (wanted - along[next - 1]) / (along[next] - along[next - 1])));
  }
  even.push_back(course.back());
  return even;
}

void smooth_places(Course& course, int passes) {
  for (int pass = 0; pass < passes; ++pass) {
    DVec2 before = course.front().place;
    for (size_t i = 1; i + 1 < course.size(); ++i) {
      const DVec2 own = course[i].place;
      course[i].place = (before + course[i + 1].place + 2.0 * own) / 4.0;
      before = own;
    }
  }
}

Course moved_course(Course course, const Motion& motion) {
  for (Station& station : course) station.place = motion(station.place);
  return course;
}

CourseIndex::CourseIndex(std::span<const Course> courses, double reach) {
  constexpr size_t stretches_per_extent = 12;
  for (const Course& course : courses) {
    for (size_t i = 0; i + 1 < course.size(); ++i) {
      Extent extent;
      for (const Station& end : {course[i], course[i + 1]})
        extent.add(Extent::around(end.place, end.half_width + reach));
      if (i % stretches_per_extent == 0) support_.emplace_back();
      support_.back().add(extent);
      const glm::ivec2 first(glm::floor(extent.low / square_side));
      const glm::ivec2 last(glm::floor(extent.high / square_side));
      for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) squares_[key_of(DVec2(x, y))].push_back(stretches_.size());
      }
      stretches_.push_back({course[i], course[i + 1]});
    }
  }
}

uint64_t CourseIndex::key_of(DVec2 square) {
  constexpr int farthest = 1 << 24;
  const auto part = [](double number) {
    return static_cast<uint64_t>(int64_t{floor_within(number, -farthest, farthest)} + farthest);
  };
  return part(square.y) << 32 | part(square.x);
}

Beside CourseIndex::beside(const Stretch& stretch, DVec2 point) {
  const DVec2 along = stretch[1].place - stretch[0].place;
  const double length = glm::dot(along, along);
  const double share = length > 0 ? std::clamp(glm::dot(point - stretch[0].place, along) / length, 0.0, 1.0) : 0;
  const Station nearest = between(stretch[0], stretch[1], share);
  return {glm::distance(point, nearest.place), nearest.level, nearest.half_width};
}

Beside CourseIndex::nearest(DVec2 point) const {
  Beside best;
  for_each_near(point, [&](const Beside& one) { best = one.past_edge() < best.past_edge() ? one : best; });
  return best;
}

}  // namespace orogen::landscape
