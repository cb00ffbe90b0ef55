#include "api/convert.h"

#include "api/games.h"
#include "api/shape.h"
#include "api/terrain_mesh.h"
#include "core/text.h"
#include "exchange/export_scene.h"
#include "exchange/write_heights.h"
#include "orogen/world.h"
#include "scene/describe.h"
#include "terrain/resample.h"

namespace orogen {
namespace {

// Where a terrain goes.
class Destination {
 public:
  Destination(Path path, const ShapeOptions& options)
      : path_(std::move(path)),
        options_(options),
        game_(is_mesh_output(path_) ? &mesh_as_game() : game_writing(path_)) {
    if (game_ != nullptr) {
      limits_ = game_->limits(options);
    } else if (is_height_output(path_)) {
      limits_.comfortable_cells = max_grid_side;
    } else {
      const std::vector<std::string> endings = output_extensions();
      fail(ErrorCode::bad_argument, "{}: the ending must say what to write, and be one of {}{}", path_.string(),
           fmt::join(endings, " "), suggestion(extension_of(path_), endings));
    }
  }

  [[nodiscard]] bool is_game() const { return game_ != nullptr; }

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
  Value write(const RawTerrain& raw, HeightScale origin, std::string_view unit, Report& report) const {
    const ShapedTerrain terrain = shaped(raw, game_, options_, report);
    Value result = Value::object({{"output", path_.string()}, {"format", game_ != nullptr ? game_->name : "heights"}});
    if (is_mesh_output(path_)) {
      result = write_terrain_mesh(*terrain.source, path_, options_, report);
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

// A game whose maps are meshes passes them to and from OBJ as they are, unless a new grid is asked for.
bool keeps_own_mesh(const OpenMap& open, const Path& out, const ShapeOptions& options) {
  if (!open.map->is_mesh()) return false;
  const bool reshapes = options.cells || options.sea_level || !options.paint.empty();
  return extension_of(out) == ".obj" || (game_writing(out) == open.game && !reshapes);
}

Value convert_elevation(const Path& in, const Path& out, const ShapeOptions& options, Report& report) {
  const Destination destination(out, options);
  Elevation elevation = read_elevation(in, options.input_size, report);
  GridWindow window{0, 0, elevation.cells()};
  if (options.region) window = window_covering(*options.region, {}, elevation.cells());
  const GridSize cells = destination.cells_for(
      DVec2(window.cells.width * (destination.is_game() ? elevation.aspect : 1), window.cells.height));
  const std::string unit = elevation.unit;
  const double resized_since = elevation.scale ? cell_ratio(elevation.scale->cells, elevation.cells()) : 1;
  RawTerrain raw{resampled(source_of(std::move(elevation)), window, cells)};
  const TerrainSummary summary = summarize(*raw.source, report);
  raw.min = summary.min;
  raw.max = summary.max;
  raw.relief = unit == "cells" ? Relief{.scale = resized_since * cell_ratio(window.cells, cells)}
                               : playable_relief(summary, cells, unit);
  return destination.write(raw, {}, unit, report);
}

}  // namespace

std::vector<std::string> output_extensions() {
  std::vector<std::string> all;
  for (const Game* game : games()) all.insert(all.end(), game->extensions.begin(), game->extensions.end());
  all.insert(all.end(), {".png", ".r16", ".r32", ".tif", ".glb", ".obj"});
  return all;
}

Value convert_map(const OpenMap& open, const Path& out, const ShapeOptions& options, Report& report) {
  refuse_to_overwrite(open.path, out);
  const Map& map = *open.map;
  if (keeps_own_mesh(open, out, options)) {
    const size_t faces = map.save_own_mesh(out, options, report);
    return Value::object({{"output", out.string()}, {"format", open.game->name}, {"triangles", faces}});
  }
  if (is_mesh_output(out)) return write_map_mesh(open, out, options, report);
  const Destination destination(out, options);
  GridWindow window{0, 0, map.cells()};
  if (options.region) window = window_covering(*options.region, map.frame(), map.cells());
  const GridSize cells = destination.cells_for(DVec2(window.cells.width, window.cells.height));
  RawTerrain raw{resampled(open.map, window, cells)};
  const TerrainSummary summary = summarize(*raw.source, report);
  raw.min = summary.min;
  raw.max = summary.max;
  raw.relief.scale = cell_ratio(window.cells, cells);
  raw.has_surfaces = true;

  std::vector<std::string> lost = map.beyond_terrain(report);
  if (cells.width < window.cells.width || cells.height < window.cells.height)
    lost.push_back(fmt::format("the detail of {}x{} cells", window.cells.width, window.cells.height));
  if (!destination.is_game()) {
    lost.emplace_back("surfaces");
    if (summary.has_liquid) lost.emplace_back("water");
    if (summary.has_holes) lost.emplace_back("holes");
  }
  if (!lost.empty()) warn(report, "lost", "not carried over from {}: {}", open.path.string(), fmt::join(lost, "; "));
  return destination.write(
      raw,
      {.cell_size = map.frame().cell_size / raw.relief.scale, .source_cells = map.cells(), .source_window = window},
      "cells", report);
}

Value generate(std::string_view formula, const Path& out, const ShapeOptions& options, Report& report) {
  const Destination destination(out, options);
  return destination.write(formula_terrain(formula, destination.cells_for(std::nullopt), options.seed, report), {},
                           "cells", report);
}

Value convert(const Path& in, const Path& out, const OpenOptions& open_options, const ShapeOptions& options,
              Report& report) {
  refuse_to_overwrite(in, out);
  if (is_elevation_file(in)) return convert_elevation(in, out, options, report);
  return convert_map(open_map(in, open_options, report), out, options, report);
}

}  // namespace orogen
