#include "games/wc3/cliffs/terrace.h"

#include <numeric>

#include "field/raster.h"
#include "games/wc3/cliffs/mend.h"
#include "games/wc3/cliffs/ramps.h"
#include "games/wc3/edit/pathing.h"
#include "landscape/distance.h"

namespace orogen::wc3 {
namespace {

// Means over squares, summed as whole numbers so that equal ground gives equal results whichever way it is turned.
Raster box_mean(const Raster& whole_numbers, int reach) {
  const glm::ivec2 last(whole_numbers.cells.width, whole_numbers.cells.height);
  Raster sums = whole_numbers;
  for (const glm::ivec2 along : {glm::ivec2(1, 0), {0, 1}}) {
    const Raster before = sums;
    for_each_corner(sums.cells, [&](glm::ivec2 at) {
      float sum = 0;
      for (int i = -reach; i <= reach; ++i) {
        const glm::ivec2 from = glm::clamp(at + along * i, {0, 0}, last);
        sum += before.at(from.x, from.y);
      }
      sums.at(at.x, at.y) = sum;
    });
  }
  for (float& sum : sums.values) sum = std::round(sum / static_cast<float>((2 * reach + 1) * (2 * reach + 1)));
  return sums;
}

// For each corner, which of the bands of relief it lies in. Empty on level ground.
std::optional<Raster> bands_of(const Ground& ground, const Terracing& terracing) {
  constexpr float raw_cell = cell_size * 4;
  constexpr float least_relief = raw_cell / 16;
  constexpr int most_usual_levels = 8;
  Raster relief(ground.land.cells());
  for_each_corner(relief.cells, [&](glm::ivec2 at) {
    // A lake's bed lies in the band of its shores.
    relief.at(at.x, at.y) = std::round(ground.land.corner(at).height + 4 * std::max(ground.depth(at), 0.0F));
  });
  relief = box_mean(box_mean(relief, 2), 1);
  std::vector<float> heights;
  for (const glm::ivec2 at : terracing.corners) {
    if (ground.depth(at) <= 0 && !ground.land.corner(at).margin()) heights.push_back(relief.at(at.x, at.y));
  }
  if (heights.empty()) return std::nullopt;
  std::ranges::sort(heights);
  const float low = heights[heights.size() / 100];
  const float range = heights[heights.size() - 1 - heights.size() / 100] - low;
  if (range < least_relief) return std::nullopt;
  const auto levels =
      static_cast<float>(terracing.levels.value_or(floor_within(range / raw_cell + 0.5, 3, most_usual_levels)));
  for (float& value : relief.values) value = std::clamp(std::floor((value - low) / range * levels), 0.0F, levels - 1);
  return box_mean(box_mean(relief, 1), 1);  // No band is left as a speck or a thread.
}

// Sets the layers. The relief keeps what they do not hold, evened out so that the cliffs stand a whole layer high.
void raise_terraces(Ground& ground, const Terracing& terracing, const Raster& bands, Report& report) {
  constexpr float beach = 5;  // Cells from water over which the ground passes from its own height to the terrace's.
  const Ground before = ground.focused();
  int lowest = top_layer;
  int highest = 0;
  double excess = 0;
  const auto wanted = [&](glm::ivec2 at) {
    return before.land.corner(at).layer() + static_cast<int>(bands.at(at.x, at.y));
  };
  for (const glm::ivec2 at : terracing.corners) {
    lowest = std::min(lowest, wanted(at));
    highest = std::max(highest, wanted(at));
    excess += before.land.corner(at).relief() / cell_size - bands.at(at.x, at.y);
  }
  const auto mean_excess = static_cast<int>(std::floor(excess / static_cast<double>(terracing.corners.size()) + 0.25));
  const int shift = std::max(std::min(mean_excess, top_layer - highest), -lowest);
  Tiers tiers(ground.land);
  for (const glm::ivec2 at : terracing.corners) {
    const bool had_ramp = tiers.ramp(at);
    tiers.set_layer(at, std::min(wanted(at) + shift, top_layer));
    tiers.set_ramp(at, had_ramp);
  }
  mend(tiers);

  Raster rest(bands.cells);
  Raster wet(bands.cells);
  for_each_corner(rest.cells, [&](glm::ivec2 at) {
    const Corner& old = before.land.corner(at);
    rest.at(at.x, at.y) = old.relief() + layer_height(old.layer()) - layer_height(tiers.layer(at));
    wet.at(at.x, at.y) = before.depth(at) > 0 ? 1 : 0;
  });
  const Raster even = blurred(rest, 9);
  const Raster to_water = landscape::distances(wet);
  for (const glm::ivec2 at : terracing.corners) {
    float relief = glm::mix(rest.at(at.x, at.y), even.at(at.x, at.y), smoothstep(1.0F, beach, to_water.at(at.x, at.y)));
    if (const float depth = before.depth(at); depth < 0) relief = std::max(relief, rest.at(at.x, at.y) + depth * 0.75F);
    tiers.dress(at).height = raw_height(relief);
  }
  name_cliffs(tiers, ground, report);
  ground.land.change(tiers.changes());
}

// Cuts ramps between the terraces that were one walkable area.
class Joiner {
 public:
  Joiner(Version& version, const Terracing& terracing, const Samples& old_pathing)
      : version_(version),
        copies_(terracing.copies),
        size_(version.ground.land.size()),
        acts_(version.ground.land.cells()) {
    for (const glm::ivec2 at : terracing.corners) acts_.at(at.x, at.y) = 1;
    const auto is_open = [&](size_t i) { return (old_pathing.bytes[i] & path_bit::no_walking) == 0; };
    const std::vector<uint32_t> areas = label_areas(old_pathing.size, is_open);
    for_each_point({0, 0}, size_, [&](glm::ivec2 cell) {
      uint32_t area = UINT32_MAX;
      for_each_point(cell * samples_per_cell, (cell + 1) * samples_per_cell,
                     [&](glm::ivec2 sample) { area = std::min(area, areas[old_pathing.index(sample)]); });
      old_areas_.push_back(area);
    });
  }

  // With ramps of this width that need no more straightening than this. Long cliffs may get further ones.
  void join(int width, int most_straightening, bool adds_shortcuts, Report& report) {
    label_terraces();
    Tiers tiers(version_.ground.land);
    std::vector<Ramp> chosen;
    for (const auto& [straightening, ramp] : candidates(tiers, width, most_straightening)) {
      const auto [top, foot] = ends_of(ramp);
      const double room = root(top) == root(foot) ? shortcut_spacing : width + 4;
      if ((root(top) == root(foot) && !adds_shortcuts) || !has_room(ramp, room, width + 4)) continue;
      std::vector<Ramp> twins;
      for (const Motion& copy : copies_) {
        const Ramp twin = ramp.moved(copy);
        if (straightening_for(tiers, twin) == straightening) twins.push_back(twin);
      }
      const auto jostles = [&](const Ramp& twin) {
        const double distance = glm::distance(twin.middle(), ramp.middle());
        return distance > 0 && distance < width + 4;
      };
      if (std::ranges::any_of(twins, jostles)) continue;
      for (const Ramp& twin : twins) {
        const auto [upper, lower] = ends_of(twin);
        if (upper != 0 && lower != 0) parents_[root(upper)] = root(lower);
        chosen.push_back(twin);
        ramps_.push_back(twin);
      }
    }
    lay_ramps(tiers, chosen);
    finish_cliffs(tiers, version_.ground, report);
    clear_ramps(version_, chosen, report);
  }

 private:
  static constexpr double shortcut_spacing = 26;  // Cells.
  static constexpr int smallest_terrace = 8;      // Cells.

  [[nodiscard]] size_t index(glm::ivec2 cell) const { return static_cast<size_t>(cell.y) * size_.x + cell.x; }

  void label_terraces() {
    const Ground ground = version_.ground.focused();
    terraces_ = label_areas(
        size_, [&](size_t i) { return old_areas_[i] != 0 && ground.land.is_ground({i % size_.x, i / size_.x}); });
    parents_.resize(std::ranges::max(terraces_) + size_t{1});
    std::iota(parents_.begin(), parents_.end(), 0);
    std::vector<int> sizes(parents_.size());
    for (const uint32_t label : terraces_) ++sizes[label];
    for (uint32_t& label : terraces_) label = sizes[label] < smallest_terrace ? 0 : label;
  }

  uint32_t root(uint32_t label) {
    while (parents_[label] != label) label = parents_[label] = parents_[parents_[label]];
    return label;
  }

  // The terraces that its landings reach, or 0.
  [[nodiscard]] std::pair<uint32_t, uint32_t> ends_of(const Ramp& ramp) const {
    const auto terrace_at = [&](int step, int layer) {
      for (int line = 0; line < ramp.width; ++line) {
        const glm::ivec2 cell = ramp.cell(line, step);
        if (terraces_[index(cell)] != 0 && version_.ground.land.corner(cell).layer() == layer)
          return terraces_[index(cell)];
      }
      return 0U;
    };
    return {terrace_at(Ramp::top_landing, ramp.low + 1), terrace_at(Ramp::low_landing - 1, ramp.low)};
  }

  [[nodiscard]] bool has_room(const Ramp& ramp, double from_its_like, double from_others) const {
    return std::ranges::none_of(ramps_, [&](const Ramp& other) {
      return glm::distance(other.middle(), ramp.middle()) < (other.low == ramp.low ? from_its_like : from_others);
    });
  }

  [[nodiscard]] bool could_be_walked(const Ramp& ramp) const {
    bool is_open = true;
    for_each_point({0, Ramp::top_landing}, {ramp.width, Ramp::low_landing},
                   [&](glm::ivec2 on) { is_open = is_open && old_areas_[index(ramp.cell(on.x, on.y))] != 0; });
    return is_open;
  }

  // Those that need the least straightening come first.
  [[nodiscard]] std::vector<std::pair<int, Ramp>> candidates(const Tiers& tiers, int width,
                                                             int most_straightening) const {
    std::vector<std::pair<int, Ramp>> found;
    for_each_corner(acts_.cells, [&](glm::ivec2 high) {
      for (const glm::ivec2 down : {glm::ivec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
        const glm::ivec2 low = high + down;
        if (!tiers.has_corner(low) || tiers.layer(low) >= tiers.layer(high)) continue;
        if (acts_.at(high.x, high.y) + acts_.at(low.x, low.y) == 0) continue;
        const glm::ivec2 across(-down.y, down.x);
        const Ramp ramp{high - across * (width / 2), down, across, width, tiers.layer(low)};
        const std::optional<int> straightening = straightening_for(tiers, ramp);
        if (!straightening || *straightening > most_straightening || !could_be_walked(ramp)) continue;
        if (const auto [top, foot] = ends_of(ramp); top != 0 && foot != 0) found.emplace_back(*straightening, ramp);
      }
    });
    std::ranges::stable_sort(found, {}, [](const auto& entry) {
      return std::pair(entry.first, hash(entry.second.brink.x, entry.second.brink.y));
    });
    return found;
  }

  Version& version_;
  std::vector<Motion> copies_;
  glm::ivec2 size_;
  Raster acts_;
  std::vector<uint32_t> old_areas_;  // By cell, as is the next; 0 where any of it was blocked.
  std::vector<uint32_t> terraces_;
  std::vector<uint32_t> parents_;  // Of terraces that ramps have joined.
  std::vector<Ramp> ramps_;
};

}  // namespace

bool terrace(Version& version, const Terracing& terracing, Report& report) {
  const std::optional<Raster> bands = bands_of(version.ground.focused(), terracing);
  if (!bands) return false;
  Joiner joiner(version, terracing, current_pathing(version));
  raise_terraces(version.ground, terracing, *bands, report);
  joiner.join(4, 5, true, report);
  // What is still cut off gets ever narrower and rougher ways.
  for (const auto& [width, straightening] : {std::pair(2, 4), {2, 10}, {1, 10}, {1, 16}})
    joiner.join(width, straightening, false, report);
  return true;
}

}  // namespace orogen::wc3
