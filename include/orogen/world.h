// A map of any of the games, and what can be done with it. Everything here throws Error on failure.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "orogen/error.h"
#include "orogen/field.h"
#include "orogen/geometry.h"
#include "orogen/layers.h"
#include "orogen/options.h"
#include "orogen/report.h"
#include "orogen/results.h"
#include "orogen/starts.h"

namespace orogen {

// "MAJOR.MINOR.PATCH"
std::string_view version();
// Caps the worker threads of the whole process; 0 lifts the cap.
void set_max_threads(int threads);

struct Picture {
  int width = 0;
  int height = 0;
  std::vector<uint8_t> rgba;  // Top row first.

  // As PNG.
  void save(const std::filesystem::path& path) const;
  [[nodiscard]] std::vector<uint8_t> to_png() const;
};

struct OpenMap;
class WorldScene;

// Immutable, cheap to copy and safe on any thread: an edit gives another World.
class World {
 public:
  // `map` is a file, a folder, or a name in the game data. The game is recognised from content.
  static World open(const std::filesystem::path& map, const OpenOptions& options, Report& report);

  [[nodiscard]] MapInfo info(Report& report) const;
  // The files on disk that hold the map, its main one first.
  [[nodiscard]] std::vector<std::filesystem::path> files() const;
  // The topmost ground, or the first below `below_z`.
  [[nodiscard]] Probe probe(double x, double y, std::optional<double> below_z, Report& report) const;
  [[nodiscard]] std::vector<Finding> check(Report& report) const;
  // By player. Empty unless it is a melee map.
  [[nodiscard]] std::vector<StartMeasures> starts(Report& report) const;

  // From this version of a map to another, which must be of the same game. Empty if nothing changed.
  [[nodiscard]] std::vector<Change> diff(const World& after, Report& report) const;
  // The same, as colours over `after` seen from above. The options' view is not used.
  [[nodiscard]] Picture render_diff(const World& after, const RenderOptions& options, Report& report) const;

  [[nodiscard]] GridSize cells() const;
  [[nodiscard]] GridPlacement placement() const;
  // The window must lie within the grid.
  [[nodiscard]] Terrain terrain(const GridWindow& window, Report& report) const;

  // The layers that this game holds.
  [[nodiscard]] std::vector<Layer> layers() const;
  // A layer at the window's vertices, southern row first, with NaN where there is no ground. A surface is its
  // SurfaceClass; a liquid is its level in cells, or minus infinity where it is dry; a tint is three numbers.
  [[nodiscard]] std::vector<double> read(Layer layer, const GridWindow& window, Report& report) const;
  [[nodiscard]] std::vector<MapObject> objects(Report& report) const;

  // The ground and its liquids as they are drawn, without trees and doodads. With an area, the blocks that touch it.
  [[nodiscard]] std::vector<TriangleMesh> meshes(const std::optional<Area>& area, Report& report) const;
  // The first solid ground or wall that a ray meets. The first call builds the scene, which later ones reuse.
  [[nodiscard]] std::optional<RayHit> cast_ray(const Point& origin, const Point& direction, Report& report) const;

  // The last of `options.frames`. It makes an OpenGL context of its own, and needs no display. For many pictures, keep
  // a WorldRenderer.
  [[nodiscard]] Picture render(const RenderOptions& options, Report& report) const;

  // Steps, one a line. All happen or none does, and `seed` decides all chance. For undo, keep a History.
  [[nodiscard]] World with_steps(std::string_view steps, Report& report) const;
  [[nodiscard]] World with_steps(std::span<const Script> scripts, uint64_t seed, Report& report) const;
  // layer = mix(layer, value, weight), at the cost of the ground that the weight covers. What cannot be mixed changes
  // where the weight is at least a half. A liquid's value is as read() gives it, and fills with water.
  [[nodiscard]] World with_layer(Layer layer, const Field& value, const Field& weight, Report& report) const;
  // `surface` is a class, or one of the game's own names.
  [[nodiscard]] World with_surface(std::string_view surface, const Field& weight, Report& report) const;
  [[nodiscard]] World with_tint(const std::array<Field, 3>& color, const Field& weight, Report& report) const;

  // New heights; all else is kept.
  [[nodiscard]] World with_formula(std::string_view formula, const EditOptions& options, Report& report) const;
  [[nodiscard]] World with_heightmap(const std::filesystem::path& file, const EditOptions& options,
                                     Report& report) const;
  // The heights of `terrain`, whose south-west corner lies at vertex (x, y) of the grid. Where one is what `terrain()`
  // gave, the map keeps its cliffs and its detail between vertices. Changes to its other layers only give a warning.
  [[nodiscard]] World with_heights(const Terrain& terrain, int x, int y, Report& report) const;
  // In the form that was opened, whole or not at all.
  void save(const std::filesystem::path& path, Report& report) const;
  // To the game or format that `out` ends in. Returns {output, format, cells, ...}; what is lost becomes warnings.
  Value convert(const std::filesystem::path& out, const ShapeOptions& options, Report& report) const;

 private:
  friend struct WorldAccess;
  explicit World(std::shared_ptr<const OpenMap> map);
  std::shared_ptr<const OpenMap> map_;
  std::shared_ptr<WorldScene> scene_;
};

struct MergedWorld {
  World world;
  std::vector<Conflict> conflicts;  // At each, the world is as `ours` has it.
};
// Joins two edits of `base`, layer by layer and object by object.
MergedWorld merge(const World& base, const World& ours, const World& theirs, Report& report);

// A new world from a formula, in the game or format that `out` ends in. The result is that of World::convert.
Value generate(std::string_view formula, const std::filesystem::path& out, const ShapeOptions& options, Report& report);
// The same from a terrain, with its surfaces, water and holes.
Value create(const Terrain& terrain, const std::filesystem::path& out, const ShapeOptions& options, Report& report);
// As World::convert, but `in` may also be a height image or elevation data.
Value convert(const std::filesystem::path& in, const std::filesystem::path& out, const OpenOptions& open_options,
              const ShapeOptions& options, Report& report);
// The same from files of elevation data that lie side by side on Earth. In `degrees`, X is longitude and Y latitude;
// without it, the result holds all that the files cover.
Value convert_earth(std::span<const std::filesystem::path> files, const std::optional<Area>& degrees,
                    const std::filesystem::path& out, const ShapeOptions& options, Report& report);

}  // namespace orogen
