// The commands that work out heights or write maps.
#include "cli/handlers.h"
#include "core/text.h"
#include "exchange/elevation.h"
#include "orogen/formula.h"
#include "orogen/steps.h"
#include "world/games.h"
#include "world/open_map.h"

namespace orogen::cli {

Outcome written(const Value& result) {
  std::string text = "Wrote " + result["output"].text();
  if (const Value& cells = result["cells"]; !cells.is_null()) {
    text += fmt::format(": {}x{} cells, heights {:.5g} to {:.5g}", cells[size_t{0}].number(), cells[1].number(),
                        result["min_height"].number(), result["max_height"].number());
  }
  if (!result["triangles"].is_null()) text += fmt::format(": {} triangles", result["triangles"].to_json());
  if (const Value& scale = result["vertical_scale"]; !scale.is_null()) {
    text +=
        fmt::format("\nOne cell of height is {:.6g} {}, and height 0 is at {:.6g}; --z-scale multiplies the heights",
                    scale["per_cell"].number(), scale["unit"].text(), scale["zero"].number());
  }
  if (const Value& engine = result["engine"]; !engine.is_null()) {
    text += fmt::format("\nBeside it are {} weight images and the masks of water and holes. In {}, type in: {}",
                        engine["weights"].items().size(), engine["engine"].text(), engine["settings"].to_json());
  }
  if (!result["teleport"].is_null()) text += "\nTo get there in the game: " + result["teleport"].text();
  return {result, printable(text) + "\n"};
}

void refuse_tiles_of_other_games(const Arguments& arguments) {
  if (!arguments.has("--tile")) return;
  const Path in = arguments.operands[0];
  Report unheard;  // The command opens the map again.
  if (is_elevation_file(in) || open_map(in, arguments.open_options(), unheard).game->name != "wow")
    fail(ErrorCode::bad_argument, "{}: only World of Warcraft has tiles for --tile; use --region", in.string());
}

Outcome run_eval(const Arguments& arguments, Report& report) {
  const ShapeOptions options = arguments.shape_options();
  const GridSize cells = options.cells.value_or(GridSize{64, 64});
  const Formula formula = Formula::parse(arguments.operands[0], report, {options.seed});
  formula.prepare(cells, report);
  if (!arguments.has("--at")) {
    const FormulaStatistics statistics = formula.statistics(cells, report);
    return {Value::object({{"min", statistics.min}, {"max", statistics.max}, {"mean", statistics.mean}})};
  }
  const std::vector<double> at = parse_numbers("--at", *arguments.text("--at"), 2, 2, "XN,YN");
  const int xn = floor_within(at[0], 0, cells.width);
  const int yn = floor_within(at[1], 0, cells.height);
  if (xn != at[0] || yn != at[1]) {
    fail(ErrorCode::bad_argument, "--at {},{} is no vertex of the grid, which runs from 0,0 to {},{}", at[0], at[1],
         cells.width, cells.height);
  }
  return std::visit([](auto value) { return Outcome{Value::object({{"value", value}}), fmt::format("{}\n", value)}; },
                    formula.at(cells, xn, yn));
}

Outcome run_generate(const Arguments& arguments, Report& report) {
  ShapeOptions options = arguments.shape_options();
  if (const std::optional<std::string> name = arguments.text("--gallery")) {
    options.scripts.insert(options.scripts.begin(), gallery_script(*name));
    if (!options.cells) options.cells = {gallery_cells, gallery_cells};
  }
  if (arguments.operands.empty() && options.scripts.empty())
    fail(ErrorCode::bad_argument, "FORMULA is missing; without one, generate needs --gallery, --script or --do");
  const std::string formula = arguments.operands.empty() ? "0" : arguments.operands[0];
  return written(generate(formula, arguments.required("--output"), options, report));
}

Outcome run_convert(const Arguments& arguments, Report& report) {
  const Path out = arguments.required("--output");
  refuse_tiles_of_other_games(arguments);
  if (arguments.has("--degrees") || arguments.operands.size() > 1) {
    std::optional<Area> window;
    if (const std::optional<std::string> text = arguments.text("--degrees")) {
      const std::vector<double> sides = parse_numbers("--degrees", *text, 4, 4, "SOUTH,WEST,NORTH,EAST");
      window = {sides[1], sides[0], sides[3], sides[2]};
    }
    const std::vector<Path> files(arguments.operands.begin(), arguments.operands.end());
    return written(convert_earth(files, window, out, arguments.shape_options(), report));
  }
  OpenOptions open = arguments.open_options();
  // --cell-size is the result's where that has a choice, and else says how finely the input is read.
  if (const Game* game = game_writing(out); game != nullptr && !game->has_fixed_cell) open.cell_size.reset();
  if (arguments.has("--input-cell-size")) open.cell_size = arguments.number("--input-cell-size");
  return written(convert(arguments.operands[0], out, open, arguments.shape_options(), report));
}

}  // namespace orogen::cli
