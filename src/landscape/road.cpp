// A* over vertices and headings. Each way carries the height that the road has there, so it knows what it must cut.
#include "landscape/road.h"

#include <queue>
#include <utility>

namespace orogen::landscape {
namespace {

// Sixteen headings, so that a way is not bound to the grid's eight. A road turns by one of them at each step.
constexpr std::array<glm::ivec2, 16> headings{{{1, 0},
                                               {2, 1},
                                               {1, 1},
                                               {1, 2},
                                               {0, 1},
                                               {-1, 2},
                                               {-1, 1},
                                               {-2, 1},
                                               {-1, 0},
                                               {-2, -1},
                                               {-1, -1},
                                               {-1, -2},
                                               {0, -1},
                                               {1, -2},
                                               {1, -1},
                                               {2, -1}}};
constexpr int most_nodes = 320;        // A side; a larger land is searched at every second vertex, or third.
constexpr double deepest_cut = 3;      // Cells, in the middle. The edges of a road along a slope add to it.
constexpr double grade_margin = 0.92;  // Rounding the bends shortens the way.

class RoadSearch {
 public:
  RoadSearch(const Land& land, const RoadOptions& options)
      : land_(land),
        options_(options),
        surface_(land.heights),
        stride_((std::max(land.heights.cells.width, land.heights.cells.height) - 1) / most_nodes + 1),
        nodes_(land.heights.cells.width / stride_ + 1, land.heights.cells.height / stride_ + 1),
        labels_(static_cast<size_t>(nodes_.x) * nodes_.y * headings.size()) {
    for (size_t i = 0; i < surface_.size(); ++i) {
      if (land.is_wet(i)) surface_[i] = std::max(surface_[i], land.water[i] - static_cast<float>(options.ford_depth));
    }
  }

  Road run(Report& report) {
    const glm::ivec2 start = node_near(options_.from);
    const glm::ivec2 goal = node_near(options_.to);
    for (size_t heading = 0; heading < headings.size(); ++heading)
      offer(state_of(start, heading), {0, surface_at(start), no_state}, goal);
    glm::ivec2 nearest = start;
    for (size_t settled = 0; !open_.empty(); ++settled) {
      const uint32_t state = open_.top().second;
      open_.pop();
      if (std::exchange(labels_[state].settled, true)) continue;
      const glm::ivec2 node = node_of(state);
      if (node == goal) return {course_to(state)};
      if (glm::length(DVec2(goal - node)) < glm::length(DVec2(goal - nearest))) nearest = node;
      for (const size_t turn : {size_t{0}, size_t{1}, headings.size() - 1}) step(state, turn, goal);
      if (settled % 65536 == 65535)
        report.progress("Finding a road", static_cast<double>(settled) / static_cast<double>(labels_.size()));
    }
    return {{}, DVec2(nearest * stride_)};
  }

 private:
  static constexpr uint32_t no_state = UINT32_MAX;
  struct Label {
    float cost = infinity;
    float level = 0;  // Of the road.
    uint32_t before = no_state;
    bool settled = false;
  };

  [[nodiscard]] glm::ivec2 node_near(DVec2 place) const {
    return glm::clamp(glm::ivec2(glm::round(place / static_cast<double>(stride_))), glm::ivec2(0), nodes_ - 1);
  }
  [[nodiscard]] uint32_t state_of(glm::ivec2 node, size_t heading) const {
    return (node.y * nodes_.x + node.x) * headings.size() + heading;
  }
  [[nodiscard]] glm::ivec2 node_of(uint32_t state) const {
    return {state / headings.size() % nodes_.x, state / headings.size() / nodes_.x};
  }
  [[nodiscard]] float surface_at(glm::ivec2 node) const { return surface_.at(node.x * stride_, node.y * stride_); }

  void offer(uint32_t state, const Label& label, glm::ivec2 goal) {
    if (labels_[state].settled || label.cost >= labels_[state].cost) return;
    labels_[state] = label;
    open_.emplace(label.cost + glm::length(Vec2(goal - node_of(state))) * static_cast<float>(stride_), state);
  }

  void step(uint32_t state, size_t turn, glm::ivec2 goal) {
    const size_t heading = (state + turn) % headings.size();
    const glm::ivec2 from = node_of(state);
    const glm::ivec2 to = from + headings[heading];
    if (to.x < 0 || to.y < 0 || to.x >= nodes_.x || to.y >= nodes_.y) return;
    const size_t vertex = surface_.index(to.x * stride_, to.y * stride_);
    if (land_.missing[vertex] != 0 || (options_.can_pass && !options_.can_pass(from * stride_, to * stride_))) return;

    const Label& here = labels_[state];
    const double run = glm::length(DVec2(headings[heading])) * stride_;
    const double most_rise = grade_margin * options_.grade * run;
    const double level = std::clamp<double>(surface_[vertex], here.level - most_rise, here.level + most_rise);
    const double halfway = surface_.between(DVec2(from + to) * (stride_ / 2.0)) - (here.level + level) / 2;
    const double earthwork = std::max(std::abs(level - land_.heights[vertex]), std::abs(halfway));
    if (earthwork > deepest_cut) return;

    const double steepness = (level - here.level) / most_rise;
    const double wading = land_.is_wet(vertex) ? 12 : 0;  // So that it crosses straight, and where the water is narrow.
    const double going =
        1.3 + 0.3 * value_noise(Vec2(to * stride_) / 11.0F);  // Even a plain has better ground and worse.
    const double toil = going + 1.5 * steepness * steepness + 4 * earthwork * earthwork + wading;
    const double cost = here.cost + run * toil + (turn != 0 ? 0.25 * stride_ : 0);
    offer(state_of(to, heading), {static_cast<float>(cost), static_cast<float>(level), state}, goal);
  }

  // The mean of the highest profile under the ground and the lowest over it, both within the grade. That is within the
  // grade too, and of all such it strays least from the ground.
  void set_levels(Course& course) const {
    std::vector<double> ground(course.size());
    std::ranges::transform(course, ground.begin(), [&](const Station& at) { return surface_.between(at.place); });
    for (int pass = 0; pass < 6; ++pass) {
      for (size_t i = 1; i + 1 < ground.size(); ++i) ground[i] = (ground[i - 1] + 2 * ground[i] + ground[i + 1]) / 4;
    }
    std::vector<double> under = ground;
    std::vector<double> over = ground;
    const auto limit = [&](size_t own, size_t other) {
      const double rise = 0.98 * options_.grade * glm::distance(course[own].place, course[other].place);
      under[own] = std::min(under[own], under[other] + rise);
      over[own] = std::max(over[own], over[other] - rise);
    };
    for (size_t i = 1; i < course.size(); ++i) limit(i, i - 1);
    for (size_t i = course.size() - 1; i-- > 0;) limit(i, i + 1);
    for (size_t i = 0; i < course.size(); ++i) course[i].level = (under[i] + over[i]) / 2;
  }

  [[nodiscard]] Course course_to(uint32_t last) const {
    Course course{{options_.to, 0, options_.half_width}};
    for (uint32_t state = labels_[last].before; state != no_state && labels_[state].before != no_state;
         state = labels_[state].before)
      course.push_back({node_of(state) * stride_, 0, options_.half_width});
    course.push_back({options_.from, 0, options_.half_width});
    std::ranges::reverse(course);
    course = evenly_spaced(course, stride_);
    smooth_places(course, 6);
    course = evenly_spaced(course, 1);
    set_levels(course);
    return course;
  }

  const Land& land_;
  const RoadOptions& options_;
  Raster surface_;  // The ground, or a ford or bridge over it.
  int stride_;
  glm::ivec2 nodes_;
  std::vector<Label> labels_;
  using Entry = std::pair<float, uint32_t>;  // The cost so far plus the straight way on, and the state.
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

}  // namespace

Road find_road(const Land& land, const RoadOptions& options, Report& report) {
  return RoadSearch(land, options).run(report);
}

double ground_beside_road(const Beside& road, double height) {
  constexpr double verge = 0.4;  // Level ground past the paving.
  constexpr double side_slope = 0.6;
  constexpr double most_moved = 3.9;
  const double out = std::max(road.past_edge() - verge, 0.0);
  const double reach = earthworks_reach - verge;
  if (out >= reach) return height;
  // The sides steepen, so that they meet any hill within reach.
  const double room = side_slope * out / (1 - out / reach);
  return std::clamp(std::clamp(height, road.level - room, road.level + room), height - most_moved, height + most_moved);
}

}  // namespace orogen::landscape
