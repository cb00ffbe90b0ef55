#include "landscape/rivers.h"

#include <map>
#include <ranges>

#include "landscape/distance.h"
#include "landscape/pyramid.h"

namespace orogen::landscape {
namespace {

constexpr float freeboard = 0.2F;        // How far the water lies below the land that it was routed over.
constexpr float deepest_breach = 1.2F;   // A river cuts through a lower sill. Behind a higher one it leaves a lake.
constexpr float steepest_source = 0.3F;  // Rise over run. Above this it is a torrent, which no game's water can show.
constexpr size_t shortest_course = 6;    // Vertices.

double half_width_for(double area) { return std::min(0.95 + 0.017 * std::sqrt(area), 7.0); }

// A smooth wave from -1 to 1 with a period of 1, from arithmetic alone.
double wave(double phase) {
  const double t = 2 * (phase - std::floor(phase)) - 1;
  const double parabola = 4 * t * (1 - std::abs(t));
  return parabola * (0.775 + 0.225 * std::abs(parabola));
}

class RiverFinder {
 public:
  RiverFinder(const Land& land, const RiverOptions& options)
      : land_(land),
        options_(options),
        sea_(sea_of(land)),
        surface_(surface_of(land, sea_)),
        outlets_(outlets_of(land, sea_)),
        drainage_(tilted(), {outlets_, options.seed}),
        areas_(drainage_.areas()),
        filled_(drainage_.filled(surface_)) {}

  Rivers run() {
    Rivers rivers{.standing = Raster(land_.heights.cells, static_cast<float>(no_number))};
    std::vector<DVec2> taken;
    for (const uint32_t mouth : mouths_by_size()) {
      if (rivers.count == options_.count) break;
      const DVec2 place = land_.vertex_at(mouth);
      const double near = 0.5 * std::sqrt(areas_[mouth]);
      if (std::ranges::any_of(taken, [&](DVec2 twin) { return glm::distance(twin, place) < near; })) continue;
      if (!trace_river(mouth)) continue;
      ++rivers.count;
      for (const Motion& copy : std::span(options_.copies).subspan(1)) taken.push_back(copy(place));
    }
    set_levels();
    fill_lakes(rivers.standing);
    for (const Course& course : shaped_courses(rivers.standing)) {
      for (const Motion& copy : options_.copies) rivers.courses.push_back(moved_course(course, copy));
    }
    repeat_lakes(rivers.standing);
    for (size_t i = 0; i < sea_.size(); ++i) rivers.standing[i] = sea_[i] != 0 ? land_.water[i] : rivers.standing[i];
    rivers.sea = std::move(sea_);
    return rivers;
  }

 private:
  using Reach = std::vector<uint32_t>;  // Going upstream, from the vertex that it runs into.

  static Raster surface_of(const Land& land, std::span<const uint8_t> sea) {
    Raster surface = land.heights;
    for (size_t i = 0; i < surface.size(); ++i) surface[i] = sea[i] != 0 ? land.water[i] : surface[i];
    return surface;
  }

  static std::vector<uint8_t> outlets_of(const Land& land, std::vector<uint8_t> sea) {
    for (size_t i = 0; i < sea.size(); ++i) sea[i] |= land.missing[i];
    return sea;
  }

  // The surface with too little added to see, by which water on a level plain gathers and finds the nearest way out.
  [[nodiscard]] Raster tilted() const {
    Raster marks(surface_.cells);
    for_each_vertex(marks, [&](size_t i) {
      const glm::ivec2 at = land_.vertex_at(i);
      marks[i] = outlets_[i] != 0 || !land_.has(at - 1) || !land_.has(at + 1) ? 1 : 0;
    });
    Raster result = distances(marks);
    const Raster swells = smooth_noise(surface_.cells, 9, options_.seed);
    for_each_vertex(result, [&](size_t i) { result[i] = surface_[i] + 0.002F * result[i] + 0.015F * swells[i]; });
    return result;
  }

  // The last vertex of each stream before it leaves the land.
  [[nodiscard]] std::vector<uint32_t> mouths_by_size() const {
    std::vector<uint32_t> mouths;
    for (uint32_t vertex = 0; vertex < areas_.size(); ++vertex) {
      const bool is_mouth = !drainage_.is_outlet(vertex) && drainage_.is_outlet(drainage_.receiver(vertex));
      if (is_mouth && areas_[vertex] >= 4 * shortest_course) mouths.push_back(vertex);
    }
    std::ranges::stable_sort(mouths, std::greater(), [&](uint32_t vertex) { return areas_[vertex]; });
    return mouths;
  }

  // The largest first.
  [[nodiscard]] std::vector<uint32_t> donors_of(uint32_t vertex) const {
    std::vector<uint32_t> donors;
    for (const glm::ivec2 way : ways) {
      const glm::ivec2 near = land_.vertex_at(vertex) + way;
      const auto other = static_cast<uint32_t>(areas_.index(near.x, near.y));
      if (!drainage_.is_outlet(other) && drainage_.receiver(other) == vertex) donors.push_back(other);
    }
    std::ranges::stable_sort(donors, std::greater(), [&](uint32_t donor) { return areas_[donor]; });
    return donors;
  }

  // Follows the largest stream up from `first`, and drops its steep head.
  [[nodiscard]] Reach reach_from(uint32_t first, float source_area) const {
    Reach reach{drainage_.receiver(first), first};
    for (std::vector<uint32_t> donors; !(donors = donors_of(reach.back())).empty() && areas_[donors[0]] >= source_area;)
      reach.push_back(donors[0]);
    constexpr size_t span = 4;
    while (reach.size() > shortest_course * 2 &&
           filled_[reach.back()] - filled_[reach[reach.size() - 1 - span]] > steepest_source * 1.2F * span)
      reach.pop_back();
    // Nor does a river rise at the bottom of a lake.
    while (reach.size() > 2 && filled_[reach.back()] - surface_[reach.back()] > deepest_breach) reach.pop_back();
    return reach;
  }

  // The main stream and its larger tributaries, each before those that join it.
  bool trace_river(uint32_t mouth) {
    const float source_area = std::max(areas_[mouth] / 40, 12.0F);
    const float tributary_area = std::max(areas_[mouth] / 9, 90.0F);
    const size_t first_reach = reaches_.size();
    for (std::vector<uint32_t> waiting{mouth}; !waiting.empty();) {
      Reach reach = reach_from(waiting.back(), source_area);
      waiting.pop_back();
      if (reach.size() < shortest_course) continue;
      for (size_t i = 1; i + 1 < reach.size(); ++i) {
        for (const uint32_t donor : donors_of(reach[i])) {
          if (donor != reach[i + 1] && areas_[donor] >= tributary_area) waiting.push_back(donor);
        }
      }
      reaches_.push_back(std::move(reach));
    }
    return reaches_.size() > first_reach;
  }

  void set_levels() {
    // Downstream, tributaries first: the water never climbs.
    for (const Reach& reach : std::views::reverse(reaches_)) {
      float level = infinity;
      for (const uint32_t vertex : std::views::reverse(reach)) {
        level = std::min(level, std::max(surface_[vertex], filled_[vertex] - deepest_breach) - freeboard);
        float& known = levels_.try_emplace(vertex, level).first->second;
        level = known = std::min(known, level);
      }
    }
    // Upstream: it never lies below the sea, and a lake is level.
    for (const Reach& reach : reaches_) {
      if (sea_[reach[0]] != 0) levels_[reach[0]] = land_.water[reach[0]];
      for (size_t i = 1; i < reach.size(); ++i) {
        const float below = levels_[reach[i - 1]];
        float& own = levels_[reach[i]];
        own = surface_[reach[i]] < own && filled_[reach[i]] == filled_[reach[i - 1]] ? below : std::max(own, below);
      }
    }
  }

  // No lake can spill over, since its level lies below its hollow's brim.
  void fill_lakes(Raster& standing) const {
    const auto joins = [&](uint32_t vertex, float level) {
      const bool is_held = filled_[vertex] >= level && outlets_[vertex] == 0;
      if (!std::isnan(standing[vertex]) || surface_[vertex] >= level || !is_held) return false;
      standing[vertex] = level;
      return true;
    };
    for (const Reach& reach : reaches_) {
      for (const uint32_t vertex : reach) {
        if (!joins(vertex, levels_.at(vertex))) continue;
        spread(land_, {vertex}, [&](uint32_t from, uint32_t to) { return joins(to, standing[from]); });
      }
    }
  }

  void repeat_lakes(Raster& standing) const {
    for (size_t vertex = 0; vertex < standing.size() && options_.copies.size() > 1; ++vertex) {
      if (std::isnan(standing[vertex])) continue;
      for (const Motion& copy : options_.copies) {
        const glm::ivec2 twin(glm::round(copy(DVec2(land_.vertex_at(vertex)))));
        if (land_.has(twin) && surface_.at(twin.x, twin.y) < standing[vertex])
          standing.at(twin.x, twin.y) = standing[vertex];
      }
    }
  }

  // Bends about twelve widths long, as wide as the valley's floor allows.
  void meander(Course& course, const Raster& standing) const {
    const Course straight = course;
    const auto salt = static_cast<int>(course[0].place.x * 31 + course[0].place.y);
    double phase = hash01(salt, 0, options_.seed);
    std::vector<double> offsets(course.size());
    for (size_t i = 1; i + 1 < course.size(); ++i) {
      const Station& here = straight[i];
      // No two bends are alike, and some stretches have none.
      const auto mood = [&](float pace, uint32_t stream) {
        return value_noise({pace * static_cast<float>(phase), static_cast<float>(salt % 1000)}, options_.seed + stream);
      };
      phase += (1 + 0.6 * mood(1.7F, 0)) / (12 * here.half_width);
      const double from_ends = static_cast<double>(std::min(i, course.size() - 1 - i)) / 6;
      const double swing = wave(phase) * (1.5 + 1.5 * mood(0.9F, 1)) + 1.5 * mood(0.7F, 2);
      offsets[i] = swing * here.half_width * std::min(from_ends, 1.0);
    }
    for (size_t i = 1; i + 1 < course.size(); ++i) {
      const DVec2 along = straight[i + 1].place - straight[i - 1].place;
      const DVec2 aside = DVec2(-along.y, along.x) / std::max(glm::length(along), 1e-9) * offsets[i];
      const double climb = std::abs(surface_.between(straight[i].place + aside) - surface_.between(straight[i].place));
      const bool in_lake = !std::isnan(standing.between(glm::round(straight[i].place)));
      course[i].place += aside * (in_lake ? 0 : 0.5 / std::max(climb, 0.5));
      course[i].place = glm::clamp(course[i].place, DVec2(1), Extent::of(surface_.cells).high - 1.0);
    }
    smooth_places(course, 2);
  }

  static void smooth_levels(Course& course) {
    for (int pass = 0; pass < 6; ++pass) {
      // Only ever lower, so that the banks stay above it.
      for (size_t i = 1; i + 1 < course.size(); ++i)
        course[i].level = std::min(course[i].level, (course[i - 1].level + course[i + 1].level) / 2);
    }
    for (int pass = 0; pass < 8; ++pass) {
      for (size_t i = 1; i + 1 < course.size(); ++i)
        course[i].half_width = (course[i - 1].half_width + course[i + 1].half_width) / 2;
    }
  }

  // A tributary ends on the river as that now runs, and at its level there.
  static void join_to(Course& tributary, std::span<const Course> larger) {
    const Station* nearest = nullptr;
    const auto gap = [&](const Station* station) { return glm::distance(station->place, tributary.back().place); };
    for (const Course& course : larger) {
      for (const Station& station : course)
        nearest = nearest == nullptr || gap(&station) < gap(nearest) ? &station : nearest;
    }
    tributary.back().place = nearest->place;
    tributary.back().level = nearest->level;
    for (Station& station : tributary) station.level = std::max(station.level, nearest->level);
  }

  // Bends can bring a stream to a larger one sooner than the land did. It ends there, and does not cross.
  static void end_at_first_meeting(Course& course, std::span<const Course> larger) {
    const CourseIndex index(larger, 1);
    for (size_t i = 1; i < course.size(); ++i) {
      if (index.nearest(course[i].place).past_edge() > course[i].half_width) continue;
      course.resize(i + 1);
      course.push_back(course.back());
      join_to(course, larger);
      return;
    }
  }

  [[nodiscard]] std::vector<Course> shaped_courses(const Raster& standing) const {
    constexpr size_t spring_stations = 8;  // Over which a stream widens from its source.
    std::vector<Course> courses;
    for (const Reach& reach : reaches_) {
      Course course;
      for (const uint32_t vertex : std::views::reverse(reach)) {
        const float area = std::min(areas_[vertex], areas_[reach[1]]);
        course.push_back({land_.vertex_at(vertex), levels_.at(vertex), options_.scale * half_width_for(area)});
      }
      if (!drainage_.is_outlet(reach[0])) join_to(course, courses);
      smooth_places(course, 5);
      course = evenly_spaced(course, 1);
      smooth_levels(course);
      meander(course, standing);
      end_at_first_meeting(course, courses);
      for (size_t i = 0; i < std::min(spring_stations, course.size()); ++i)
        course[i].half_width *= 0.7 + 0.3 * static_cast<double>(i) / spring_stations;
      courses.push_back(std::move(course));
    }
    return courses;
  }

  const Land& land_;
  const RiverOptions& options_;
  std::vector<uint8_t> sea_;
  Raster surface_;  // The ground, or the sea over it.
  std::vector<uint8_t> outlets_;
  Drainage drainage_;
  Raster areas_;
  Raster filled_;
  std::vector<Reach> reaches_;
  std::map<uint32_t, float> levels_;  // Of the reaches' vertices.
};

}  // namespace

Rivers find_rivers(const Land& land, const RiverOptions& options) { return RiverFinder(land, options).run(); }

double ground_beside_rivers(const CourseIndex& rivers, DVec2 point, double height, bool in_standing_water) {
  constexpr double bank_slope = 0.45;
  constexpr double bank_height = 0.16;  // Over the water, where one has to be built.
  constexpr double bank_width = 1.6;
  Beside nearest;
  double valley = infinity;
  rivers.for_each_near(point, [&](const Beside& one) {
    nearest = one.past_edge() < nearest.past_edge() ? one : nearest;
    // The sides steepen, so that even a gorge ends within reach.
    const double out = std::max(one.past_edge(), 0.0);
    if (out < valley_reach) valley = std::min(valley, one.level + bank_slope * out / (1 - out / valley_reach));
  });
  const double out = nearest.past_edge();
  if (out >= valley_reach) return height;
  if (out < 0) {
    const double depth = std::min(0.14 + 0.24 * nearest.half_width, 1.1);
    const double across = nearest.distance / nearest.half_width;
    const double bed = nearest.level - depth * (1 - across * across);
    return in_standing_water ? std::min(height, bed) : bed;
  }
  const double cut = std::min(height, valley);
  if (in_standing_water) return cut;
  const double outer_slope = std::max(out - bank_width, 0.0);
  const double bank =
      nearest.level + std::min(bank_slope * out, bank_height) - 0.5 * outer_slope / (1 - out / valley_reach);
  return std::max(cut, bank);
}

}  // namespace orogen::landscape
