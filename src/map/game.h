// One row of the table of games: how to recognise, open and create its maps.
#pragma once

#include "map/map.h"
#include "orogen/options.h"
#include "vfs/vfs.h"

namespace orogen {

// How sure a game is that a file or folder is its own. The surest gets to open it, and so to explain its faults.
enum class Match { no, by_name, by_content };

// What a new map of a game can hold, in cells.
struct GameLimits {
  int default_cells = 64;
  int cell_multiple = 1;  // Sizes are rounded up to this.
  int max_cells = max_grid_side;
  int comfortable_cells = 256;  // A conversion that is given no size stays within this.
  double min_height = -1e6;
  double max_height = 1e6;
};

struct Verb;

struct Game {
  std::string_view name;                     // "wc3"
  std::string_view title;                    // "Warcraft III"
  std::vector<std::string_view> extensions;  // Of what `create` writes: ".w3x"

  // `head` is the first 4 KiB of a file, and empty for a folder.
  Match (*recognise)(const Path& path, ByteView head) = nullptr;
  MapRef (*open)(const Path& path, const Vfs& data, const OpenOptions& options, Report& report) = nullptr;
  // Optional. A map found in the game data by name, or null.
  MapRef (*open_named)(std::string_view name, const Vfs& data, const OpenOptions& options, Report& report) = nullptr;
  // Optional. If `folder` is an install of this game, mounts its archives and loose files in the game's order.
  bool (*mount)(const Path& folder, Vfs& data, Report& report) = nullptr;

  GameLimits (*limits)(const ShapeOptions& options) = nullptr;
  // Optional. The class of one of the game's own surface names, as a paint rule may give it; empty for any other name.
  std::optional<SurfaceClass> (*surface_class)(std::string_view name) = nullptr;
  // Writes a new map, whole or not at all, and decides last what no step has: default trees, starts. `land` is a plane,
  // or what `draft` made of one. It is within `limits`, and already scaled, flooded and painted; it lies where its
  // frame says, and brings its objects. What the format cannot hold becomes a "lost" warning.
  void (*create)(const Map& land, const Path& path, const ShapeOptions& options, Report& report) = nullptr;
  // Optional. The names that `open_named` knows, for suggesting one.
  std::vector<std::string> (*map_names)(const Vfs& data) = nullptr;
  // Optional. The files of `work` that the map `options.map` needs and `base` lacks, for packing it.
  std::vector<NewMember> (*gather)(const Vfs& work, const Vfs& base, const OpenOptions& options,
                                   Report& report) = nullptr;
  // Optional. What goes before a new MPQ of these members; empty if they are no map of this game.
  Bytes (*archive_prefix)(std::span<const NewMember> members, Report& report) = nullptr;
  bool has_fixed_cell = false;  // If not, ShapeOptions::cell_size sets a new map's.

  // ---- For the steps that shape a new map, which run on a plane

  // Optional. Where the grid of a new map lies; by default it is centred, with cells of ShapeOptions::cell_size or 1.
  GridFrame (*new_frame)(GridSize cells, const ShapeOptions& options) = nullptr;
  // Those of hole, tint and area that `create` writes.
  std::vector<Layer> new_layers;
  bool new_maps_resize = false;  // By multiples of GameLimits::cell_multiple.
  // Optional. Map::object_types for a new map; without it, a new map takes no objects.
  std::vector<ObjectType> (*new_object_types)(std::string_view name, const ShapeOptions& options) = nullptr;
  // Optional, for a game with rules that no plane has. A map in memory for the steps to run on instead. It can be read
  // for Layer::undecided, which starts as the plane's and becomes 0 wherever a surface is edited.
  MapRef (*draft)(const Map& plane, const ShapeOptions& options, Report& report) = nullptr;

  // Optional. The rows that this game adds to the table of steps, for what only it has. See edit/verb.h.
  std::span<const Verb> (*verbs)() = nullptr;

  // Optional. Instead of `create` for an .mpq: writes the map with all that the game needs to play it. `land` may also
  // be a map of this game, which is kept as it is. Returns what to tell the user.
  Value (*write_patch)(const Map& land, const Path& path, const ShapeOptions& options, const Vfs& data,
                       Report& report) = nullptr;
};

}  // namespace orogen
