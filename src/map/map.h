// What a game implements. Behind a Map sit the game's own files, kept exactly as they are.
#pragma once

#include <functional>
#include <span>

#include "core/files.h"
#include "orogen/options.h"
#include "orogen/results.h"
#include "scene/scene.h"
#include "terrain/source.h"
#include "vfs/archive.h"

namespace orogen {

// Where a map's grid of cells lies in the game's own axes and units.
struct GridFrame {
  DVec2 origin{0};       // The south-west corner.
  DVec2 east{1, 0};      // One cell to the east.
  DVec2 north{0, 1};     // One cell to the north.
  double cell_size = 1;  // Game units in one cell of height.

  [[nodiscard]] DVec2 to_world(DVec2 cell) const { return origin + east * cell.x + north * cell.y; }
  [[nodiscard]] DVec2 to_cell(DVec2 world) const {
    return {glm::dot(world - origin, east) / glm::dot(east, east),
            glm::dot(world - origin, north) / glm::dot(north, north)};
  }
};

// The new heights of an edit. Safe on any thread; give it many points at once.
class HeightRule {
 public:
  virtual ~HeightRule() = default;
  // Points are in cells from the grid's south-west corner. `heights`, in cells, holds the old ones and gets the new,
  // which are finite. A height that comes back equal must be left exactly as it is stored.
  virtual void apply(std::span<const double> x, std::span<const double> y, std::span<double> heights,
                     Report& report) const = 0;
};
using HeightRuleRef = std::shared_ptr<const HeightRule>;

// A doodad, building, unit, entity or party, for comparing two versions of a map.
struct PlacedObject {
  std::string key;   // The same in both versions: a serial or unique id where the format has one.
  std::string name;  // Its type or model.
  Point position{};
  size_t traits = 0;  // A hash of what else can be edited: its turn, scale or keys.
};

// A change to the ground that a Terrain is too coarse to show. In the game's own units.
struct FineChange {
  DVec3 position{0};
  double rise = 0;  // 0 for a change of surface.
};
using FineChangeSink = std::function<void(const FineChange&)>;

class Map;
using MapRef = std::shared_ptr<const Map>;

// Immutable, so that undo is keeping the older one; every method is safe on any thread.
// As a TerrainSource it gives the topmost ground on the map's own grid, with cliffs and ramps in the heights.
class Map : public TerrainSource {
 public:
  [[nodiscard]] virtual MapInfo info(Report& report) const = 0;
  // The files on disk that hold what is read of the map, its main one first.
  [[nodiscard]] virtual std::vector<Path> files() const = 0;
  [[nodiscard]] virtual GridFrame frame() const = 0;
  // The topmost ground, or the first below `below_z`. Quick enough to call several times a frame.
  [[nodiscard]] virtual Probe probe(DVec2 at, std::optional<double> below_z, Report& report) const = 0;
  [[nodiscard]] virtual SceneRef scene(Report& report) const = 0;

  // The same map with new heights, and with what stands on them moved along. Heights that the format cannot hold are
  // clamped, with a warning. A huge map may keep the rule and apply it as each piece is read.
  [[nodiscard]] virtual MapRef reshaped(HeightRuleRef rule, Report& report) const = 0;
  // In the form that was opened, whole or not at all. `path` may be the one that it was opened from.
  virtual void save(const Path& path, Report& report) const = 0;

  // For a game whose maps are themselves meshes: writes the map's own vertices and faces, as OBJ or in the game's
  // format, and returns the number of triangles. Of the options, region, z_scale and obj_axes count.
  [[nodiscard]] virtual bool is_mesh() const { return false; }
  virtual size_t save_own_mesh(const Path& /*path*/, const ShapeOptions& /*options*/, Report& /*report*/) const {
    return 0;
  }

  [[nodiscard]] virtual std::vector<Finding> check(Report& report) const = 0;
  [[nodiscard]] virtual std::vector<PlacedObject> objects(Report& report) const = 0;
  // From another version, which is of the same game. `found` is called on one thread at a time.
  virtual void find_fine_changes(const Map& /*before*/, const FineChangeSink& /*found*/, Report& /*report*/) const {}
  // The archive or folder whose members make up the map, or null.
  [[nodiscard]] virtual ArchiveRef container() const { return nullptr; }
  // What a Terrain cannot hold of this map, a phrase each: "3596 doodads", "cliff models".
  [[nodiscard]] virtual std::vector<std::string> beyond_terrain(Report& report) const = 0;
};

}  // namespace orogen
