// What changed between two versions of a map.
#pragma once

#include "world/open_map.h"

namespace orogen {

enum class GroundChange : uint8_t { heights, surfaces, water, holes };
inline constexpr size_t ground_change_count = 4;

// The changes to the ground, on a grid of squares that is coarse enough for a continent to fit in little memory.
struct ChangeGrid {
  struct Square {
    std::array<uint32_t, ground_change_count> vertices{};  // By GroundChange.
    float sunk = 0;                                        // The largest moves, in cells; this one is negative.
    float risen = 0;
    float low = infinity;  // The new heights of the changed vertices.
    float high = -infinity;

    void add(GroundChange kind, float height, float rise) {
      ++vertices[static_cast<size_t>(kind)];
      *this = {vertices, std::min(sunk, rise), std::max(risen, rise), std::min(low, height), std::max(high, height)};
    }
  };

  GridFrame frame;  // Of the part that both maps have.
  GridSize cells;
  int side = 1;        // Of a square, in vertices.
  glm::ivec2 size{0};  // In squares.
  std::vector<Square> squares;
};

struct ObjectChange {
  enum class Kind : uint8_t { added, removed, moved, changed };
  Kind kind = Kind::added;
  std::string name;
  DVec3 position{0};
  double distance = 0;
};

struct Difference {
  std::vector<Change> changes;
  ChangeGrid ground;
  std::vector<ObjectChange> objects;
};

Difference compare_maps(const OpenMap& before, const OpenMap& after, Report& report);

// In diff_picture.cpp.
Image draw_difference(const Difference& difference, const OpenMap& after, const RenderOptions& options, Report& report);

}  // namespace orogen
