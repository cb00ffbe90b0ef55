#include "convert/convert.h"

#include "convert/engine_export.h"
#include "convert/shape.h"
#include "convert/terrain_mesh.h"
#include "core/edit_lock.h"
#include "core/run_guards.h"
#include "core/text.h"
#include "exchange/companion.h"
#include "exchange/export_scene.h"
#include "exchange/write_heights.h"
#include "map/playfield.h"
#include "plane/plane.h"
#include "terrain/resample.h"
#include "world/contract.h"
#include "world/data.h"
#include "world/games.h"
#include "world/steps.h"

namespace orogen {
namespace {

// Refuses an option that the output has no use for.
void check_fit(const Path& out, const ShapeOptions& options) {
  if (options.engine != Engine::none) check_engine_output(options.engine, out);
  if (!options.max_faces) return;
  if (extension_of(out) != ".txt")
    fail(ErrorCode::bad_argument, "--max-faces is for a Mount&Blade map.txt; --max-error thins other meshes");
  if (*options.max_faces < 100)
    fail(ErrorCode::bad_argument, "--max-faces is at least 100, not {}", *options.max_faces);
}

bool is_patch_output(const Game* game, const Path& path) {
  return game != nullptr && game->write_patch != nullptr && extension_of(path) == ".mpq";
}

// Adds what the game has to tell to `result`.
Value with_patch(Value result, const Game& game, const Map& land, const Path& path, const ShapeOptions& options,
                 Report& report) {
  const Value told = game.write_patch(land, path, options, mount_data({.data = options.data}, report), report);
  for (const auto& [key, value] : told.members()) result.set(key, value);
  return result;
}

// Where a terrain goes.
class Destination {
 public:
  Destination(Path path, const ShapeOptions& options)
      : path_(std::move(path)),
        options_(options),
        game_(is_mesh_output(path_) || options.engine != Engine::none ? &mesh_as_game() : game_writing(path_)) {
    check_options(options);
    check_fit(path_, options);
    parse_steps(options.scripts, all_verbs());  // A slip is told before any long work.
    if (game_ != nullptr) {
      limits_ = game_->limits(options);
      if (options.engine != Engine::none) limits_.comfortable_cells = limits_.max_cells;
    } else if (is_height_output(path_)) {
      limits_.comfortable_cells = max_grid_side;
    } else {
      const std::vector<std::string> endings = output_extensions();
      fail(ErrorCode::bad_argument, "{}: the ending must say what to write, and be one of {}{}", path_.string(),
           fmt::join(endings, " "), suggestion(extension_of(path_), endings));
    }
  }

  [[nodiscard]] bool is_game() const { return game_ != nullptr; }
  [[nodiscard]] GridFrame frame_for(GridSize cells) const { return plane_frame(game_, cells, options_); }

  // `natural` is the source's own size, if it has one, in square cells.
  [[nodiscard]] GridSize cells_for(std::optional<DVec2> natural) const {
    GridSize cells{limits_.default_cells, limits_.default_cells};
    if (options_.cells) {
      cells = *options_.cells;
    } else if (natural) {
      const DVec2 size = *natural * std::min(1.0, limits_.comfortable_cells / std::max(natural->x, natural->y));
      cells = {floor_within(size.x + 0.5, 1, max_grid_side), floor_within(size.y + 0.5, 1, max_grid_side)};
    }
    if (std::min(cells.width, cells.height) < 1) fail(ErrorCode::bad_argument, "a grid needs at least 1x1 cells");
    if (std::max(cells.width, cells.height) > limits_.max_cells) {
      fail(ErrorCode::limit, "{}: {}x{} cells are past the limit of {} a side{}", path_.string(), cells.width,
           cells.height, limits_.max_cells, game_ != nullptr ? fmt::format(" in {}", game_->title) : "");
    }
    const auto rounded = [&](int side) {
      return (side + limits_.cell_multiple - 1) / limits_.cell_multiple * limits_.cell_multiple;
    };
    return {rounded(cells.width), rounded(cells.height)};
  }

  // `origin` says where the heights came from, and `unit` what their numbers are.
  Value write(const RawTerrain& raw, HeightScale origin, std::string_view unit, Report& report,
              double metres_per_cell = 1) const {
    const ShapedTerrain terrain = shaped(raw, game_, options_, report);
    Value result = Value::object({{"output", path_.string()}, {"format", game_ != nullptr ? game_->name : "heights"}});
    if (options_.engine != Engine::none) {
      result.set("format", "heights");
      result.set("engine", write_for_engine(terrain.source->sample_all(report), options_.engine, path_,
                                            std::move(origin), options_.cell_size.value_or(metres_per_cell), report));
    } else if (is_mesh_output(path_)) {
      result = write_terrain_mesh(*terrain.source, path_, options_, report);
    } else if (is_patch_output(game_, path_)) {
      result = with_patch(result, *game_, *terrain.source, path_, options_, report);
    } else if (game_ != nullptr) {
      game_->create(*terrain.source, path_, options_, report);
    } else {
      origin.black = terrain.min;
      origin.white = terrain.max;
      write_heights(*terrain.source, path_, origin, report);
    }
    const GridSize cells = terrain.source->cells();
    result.set("cells", Value::array({cells.width, cells.height}));
    result.set("min_height", shortest_decimal(terrain.min)).set("max_height", shortest_decimal(terrain.max));
    if (unit != "cells") {
      result.set(
          "vertical_scale",
          Value::object({{"unit", unit}, {"per_cell", 1 / terrain.relief.scale}, {"zero", terrain.relief.base}}));
    }
    return result;
  }

 private:
  Path path_;
  const ShapeOptions& options_;
  const Game* game_;
  GameLimits limits_;
};

bool asks_for_new_ground(const ShapeOptions& options) {
  return options.cells || options.sea_level || !options.paint.empty();
}

// A game whose maps are meshes passes them to and from OBJ as they are, unless a new grid is asked for.
bool keeps_own_mesh(const OpenMap& open, const Path& out, const ShapeOptions& options) {
  if (!open.map->is_mesh()) return false;
  return extension_of(out) == ".obj" || (game_writing(out) == open.game && !options.cells && !options.sea_level &&
                                         (options.paint.empty() || !options.cell_size));
}

// A map goes into a patch of its own game as it is, unless other ground is asked for.
bool is_packed_whole(const OpenMap& open, const Path& out, const ShapeOptions& options) {
  return is_patch_output(open.game, out) && !asks_for_new_ground(options) && !options.region && !options.z_scale;
}

// Whether saving there replaces the files that were opened. A map of many files may be named by its folder.
bool is_own_place(const OpenMap& open, const Path& path) {
  if (same_file(path, open.path)) return true;
  const std::vector<Path> files = open.map->files();
  return !files.empty() && (same_file(path, files[0]) || same_file(path / files[0].filename(), files[0]));
}

// In its own format a mesh is to cover the same ground as before, since what stands on it has fixed places.
ShapeOptions at_own_scale(const OpenMap& open, const Path& out, ShapeOptions options, const GridWindow& window) {
  if (!open.map->is_mesh() || game_writing(out) != open.game || options.cell_size) return options;
  const GridSize cells = Destination(out, options).cells_for(DVec2(window.cells.width, window.cells.height));
  options.cell_size = open.map->frame().cell_size / cell_ratio(window.cells, cells);
  return options;
}

// A window of ground that has surfaces of its own, on the new grid.
RawTerrain regridded(TerrainSourceRef source, const GridWindow& window, GridSize cells, TerrainSummary& summary,
                     Report& report) {
  source = resampled(std::move(source), window, cells);
  summary = summarize(*source, report);
  return {std::move(source), summary.min, summary.max, {.scale = cell_ratio(window.cells, cells)}, true};
}

}  // namespace

std::vector<std::string> output_extensions() {
  std::vector<std::string> all;
  for (const Game* game : games()) all.insert(all.end(), game->extensions.begin(), game->extensions.end());
  all.insert(all.end(), {".png", ".r16", ".r32", ".tif", ".tiff", ".glb", ".obj"});
  return all;
}

Value convert_map(const OpenMap& open, const Path& out, const ShapeOptions& options, Report& report) {
  check_options(options);
  check_fit(out, options);
  if (!options.paint.empty() && !is_mesh_output(out) && keeps_own_mesh(open, out, options)) {
    OpenMap edited = open;
    for (const std::string& rule : options.paint)
      edited.map = painted(*edited.map, rule, *open.game, options.seed, report);
    ShapeOptions rest = options;
    rest.paint.clear();
    return convert_map(edited, out, rest, report);
  }
  if (!options.scripts.empty() &&
      (is_mesh_output(out) || keeps_own_mesh(open, out, options) || is_packed_whole(open, out, options))) {
    // No new world is made, so the steps shape the map itself.
    EditState state = edit_state(open.game, options.seed, open.options);
    OpenMap edited = open;
    edited.map = run_steps(open.map, parse_steps(options.scripts, all_verbs()), state, report);
    ShapeOptions rest = options;
    rest.scripts.clear();
    return convert_map(edited, out, rest, report);
  }
  const Playfield* playfield = game_writing(out) == open.game ? playfield_of(*open.map) : nullptr;
  if (playfield != nullptr && options.tileset != playfield->tileset()) {
    // A map that stays in its game keeps its tileset, or else gets the nearest tiles of the one that is asked for.
    OpenMap retiled = open;
    if (!options.tileset.empty()) retiled.map = playfield->with_tileset(options.tileset, report);
    ShapeOptions settled = options;
    settled.tileset = playfield_of(*retiled.map)->tileset();
    return convert_map(retiled, out, settled, report);
  }
  const Map& map = *open.map;
  refuse_to_overwrite(map.files(), out);
  if (is_mesh_output(out) && asks_for_new_ground(options))
    report.warn("ignored_option", "a mesh shows the map as it is, so --cells, --sea-level and --paint are ignored");
  if (keeps_own_mesh(open, out, options)) {
    const size_t faces = map.save_own_mesh(out, options, report);
    return Value::object({{"output", out.string()}, {"format", open.game->name}, {"triangles", faces}});
  }
  if (is_mesh_output(out)) return write_map_mesh(open, out, options, report);
  if (is_packed_whole(open, out, options)) {
    const Value result = Value::object({{"output", out.string()}, {"format", open.game->name}});
    return with_patch(result, *open.game, map, out, options, report);
  }
  GridWindow window{0, 0, map.cells()};
  if (options.region) window = window_covering(*options.region, map.frame(), map.cells());
  const ShapeOptions scaled = at_own_scale(open, out, options, window);
  const Destination destination(out, scaled);
  const GridSize cells = destination.cells_for(DVec2(window.cells.width, window.cells.height));
  TerrainSummary summary;
  RawTerrain raw = regridded(open.map, window, cells, summary, report);
  raw.opened_with = open.options;

  std::vector<std::string> lost = map.beyond_terrain(report);
  if (playfield != nullptr && map.container())
    lost.emplace_back("its players, script, triggers and imported files, all of which an edit keeps");
  if (cells.width < window.cells.width || cells.height < window.cells.height)
    lost.push_back(fmt::format("the detail of {}x{} cells", window.cells.width, window.cells.height));
  const DVec2 middle = map.frame().to_world(DVec2(window.x, window.y) + Extent::of(window.cells).middle());
  if (scaled.cell_size != options.cell_size) {
    raw.middle = middle;
  } else if (game_writing(out) == open.game &&
             glm::distance(destination.frame_for(cells).middle(cells), middle) > map.frame().cell_size / 2) {
    lost.emplace_back("its place, as a new map is centred on the origin");
  }
  if (!destination.is_game()) {
    lost.emplace_back("surfaces");
    if (summary.has_liquid) lost.emplace_back("water");
    if (summary.has_holes) lost.emplace_back("holes");
  }
  if (!lost.empty()) warn(report, "lost", "not carried over from {}: {}", open.path.string(), fmt::join(lost, "; "));
  HeightScale origin{
      .cell_size = map.frame().cell_size / raw.relief.scale, .source_cells = map.cells(), .source_window = window};
  if (!destination.is_game()) origin.source_digest = height_digest(map, window, report);
  if (options.engine == Engine::none) return destination.write(raw, origin, "cells", report);
  const SceneRef scene = map.scene(report);
  const double units_per_metre = scene->info().is_miniature ? 1 : scene->info().units_per_metre;
  return destination.write(raw, origin, "cells", report, origin.cell_size / units_per_metre);
}

Value convert_formula(std::string_view formula, const Path& out, const ShapeOptions& options, Report& report) {
  const Destination destination(out, options);
  const GridSize cells = destination.cells_for(std::nullopt);
  const RawTerrain raw = formula_terrain(formula, cells, destination.frame_for(cells), options.seed, report);
  return destination.write(raw, {}, "cells", report);
}

Value convert_terrain(Terrain terrain, const Path& out, const ShapeOptions& options, Report& report) {
  const Destination destination(out, options);
  GridWindow window{0, 0, terrain.cells};
  if (options.region) window = window_covering(*options.region, {}, terrain.cells);
  const GridSize cells = destination.cells_for(DVec2(window.cells.width, window.cells.height));
  TerrainSummary summary;
  return destination.write(regridded(source_of(std::move(terrain)), window, cells, summary, report), {}, "cells",
                           report);
}

Value convert_elevation(const std::function<Elevation()>& read, const Path& out, const ShapeOptions& options,
                        Report& report) {
  const Destination destination(out, options);
  Elevation elevation = read();
  GridWindow window{0, 0, elevation.cells()};
  if (options.region) window = window_covering(*options.region, {}, elevation.cells());
  const GridSize cells = destination.cells_for(
      DVec2(window.cells.width * (destination.is_game() ? elevation.aspect : 1), window.cells.height));
  const std::string unit = elevation.unit;
  return destination.write(elevation_terrain(std::move(elevation), window, cells, report), {}, unit, report);
}

void save_map(const OpenMap& open, const Path& path, Report& report) {
  const std::string ending = extension_of(path);
  const bool is_own = game_writing(path) == open.game || (open.map->is_mesh() && ending == ".obj");
  if (!is_own && !same_file(path, open.path) && std::ranges::count(output_extensions(), ending) > 0) {
    fail(ErrorCode::bad_argument, "{}: a map of {} is saved in its own form; `orogen convert` then makes a {} of it",
         path.string(), open.game->title, ending);
  }
  const bool in_place = is_own_place(open, path);
  std::optional<EditLock> lock;
  std::optional<InPlace> may_replace;
  if (in_place) lock = EditLock::on_map(path, report);
  if (in_place) may_replace.emplace();
  if (const std::optional<Path> changed = open.stamps ? open.stamps->changed() : std::nullopt) {
    if (in_place) {
      fail(ErrorCode::io,
           "{}: another program has changed it since it was opened, and saving would undo that; save under another "
           "name, and `orogen merge` can join the two",
           changed->string());
    }
    warn(report, "changed_input", "{} has changed since it was opened, and some of that may be in {}",
         changed->string(), path.string());
  }
  open.map->save(path, report);
  if (in_place && open.stamps) open.stamps->renew();
}

}  // namespace orogen
