// The game-neutral form of a landscape: a regular grid of heights, surfaces, water and holes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "orogen/grid.h"

namespace orogen {

enum class SurfaceClass { grass, steppe, forest, dirt, mud, sand, gravel, rock, snow, ice, road, lava };
inline constexpr int surface_class_count = 12;

enum class LiquidKind : uint8_t { none, water, ocean, lava, slime };

std::string_view to_string(SurfaceClass kind);
std::string_view to_string(LiquidKind kind);
// The class with exactly this name, in any case.
std::optional<SurfaceClass> parse_surface_class(std::string_view name);

struct Surface {
  SurfaceClass kind = SurfaceClass::grass;
  // A game's own name (tile id, texture, terrain name), or empty. A game uses a name that it knows, else the class.
  std::string name;

  bool operator==(const Surface&) const = default;
};

// Every layer has one entry for each vertex. Heights are in cells, so that a slope is the same in every game.
struct Terrain {
  Terrain() = default;
  // Flat, dry grass.
  explicit Terrain(GridSize size);

  [[nodiscard]] size_t index(int x, int y) const { return static_cast<size_t>(y) * (cells.width + 1) + x; }
  // The surface's place in the palette, where it is added if need be.
  uint16_t surface_index(const Surface& surface);

  GridSize cells;
  std::vector<float> heights;
  std::vector<uint16_t> surfaces;  // Indices into `palette`.
  std::vector<Surface> palette;
  // Liquid may be set where the ground is higher than it, which is how a shore reaches between two vertices.
  std::vector<LiquidKind> liquids;
  std::vector<float> liquid_heights;  // Meaningful where `liquids` is not none.
  std::vector<uint8_t> holes;         // 1 where there is no ground; the height there is still finite.
};

}  // namespace orogen
