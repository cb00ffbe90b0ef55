// war3map.wpm and war3map.shd: where units may go, and where the sun does not reach. The editor bakes both.
#pragma once

#include "games/wc3/edit/version.h"

namespace orogen::wc3 {

inline constexpr int samples_per_cell = 4;

// One byte for each sample, southern row first.
struct Samples {
  explicit Samples(GridSize cells)
      : size(cells.width * samples_per_cell, cells.height * samples_per_cell),
        bytes(static_cast<size_t>(size.x) * size.y) {}

  [[nodiscard]] size_t index(glm::ivec2 at) const { return static_cast<size_t>(at.y) * size.x + at.x; }
  // Its middle, in cells.
  static Vec2 point(glm::ivec2 at) { return (Vec2(at) + 0.5F) / float{samples_per_cell}; }

  glm::ivec2 size;
  Bytes bytes;
};

namespace path_bit {
inline constexpr uint8_t no_walking = 0x02;
inline constexpr uint8_t no_flying = 0x04;
inline constexpr uint8_t no_building = 0x08;
inline constexpr uint8_t blight = 0x20;
inline constexpr uint8_t not_water = 0x40;
inline constexpr uint8_t no_amphibians = 0x80;
}  // namespace path_bit

// World units of water from which nothing walks.
inline constexpr float wading_depth = 52;

// Throws unless it is sound and of the terrain's size.
Samples read_pathing(ByteView bytes, std::string_view name, GridSize cells);
Samples read_shadows(ByteView bytes, std::string_view name, GridSize cells);
Bytes write_pathing(const Samples& pathing);

// What the terrain alone gives, with no doodads.
Samples bake_pathing(const Ground& unfocused);
Samples bake_shadows(const Landform& land);

// The follower's samples for the contents of now. Only those change whose ground or doodads did; the rest are carried
// along as they are, with all that the editor knew and we do not. Each throws for a member that is not sound.
Samples followed_pathing(const Follower& follower, const Contents& now);
Samples followed_shadows(const Follower& follower, const Contents& now, Report& report);

// What the game would use: the map's own as saving leaves it, or a bake where it has none that is sound.
Samples current_pathing(const Version& version);

// The sample at a point in cells, as followed_pathing gives it where no doodad has moved. It costs one cell.
uint8_t pathing_at(const Version& version, Vec2 point);

// A number for each point of a grid: the same for points that can be walked between, and 0 for blocked ones.
std::vector<uint32_t> label_areas(glm::ivec2 size, const std::function<bool(size_t)>& is_open);

}  // namespace orogen::wc3
