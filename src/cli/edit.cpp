// The commands that change a map.
#include "cli/handlers.h"
#include "core/edit_lock.h"
#include "core/text.h"
#include "orogen/steps.h"
#include "world/open_map.h"

namespace orogen::cli {
namespace {

// -o OUT, or `own` for --in-place.
Path destination(const Arguments& arguments, std::string_view command, const Path& own) {
  if (arguments.has("--output") == arguments.has("--in-place"))
    fail(ErrorCode::bad_argument, "{} needs either --output or --in-place", command);
  return arguments.has("--in-place") ? own : Path(arguments.required("--output"));
}

// Opens a map that is not to be written over, unless it is the one that `--in-place` means.
World open_input(const Arguments& arguments, const Path& in, const Path& out, bool may_change, Report& report) {
  World world = World::open(in, arguments.open_options(), report);
  if (may_change && arguments.has("--in-place")) return world;
  refuse_to_overwrite({&in, 1}, out);
  const std::vector<Path> files = world.files();
  refuse_to_overwrite(files, out);
  // Given a folder, a map of many files is saved into it under its own names.
  if (!files.empty()) refuse_to_overwrite(files, out / files[0].filename());
  return world;
}

// From before the map is read until it is saved, so that a second writer starts from the first one's result.
std::optional<EditLock> lock_if_in_place(const Arguments& arguments, const Path& map, Report& report) {
  const bool is_changed = arguments.has("--in-place") && fs::exists(map);
  return is_changed ? std::optional(EditLock::on_map(map, report)) : std::nullopt;
}

void save_result(const World& world, const Path& out, const Arguments& arguments, Report& report) {
  if (arguments.has("--in-place") && !fs::exists(out))
    fail(ErrorCode::bad_argument, "{} lies in the game data, so it has no file to change; give -o OUT", out.string());
  world.save(out, report);
}

}  // namespace

Outcome run_edit(const Arguments& arguments, Report& report) {
  const bool has_formula = arguments.has("--formula");
  const bool has_heightmap = arguments.has("--heightmap");
  if (has_formula && has_heightmap)
    fail(ErrorCode::bad_argument, "edit takes either --formula or --heightmap, not both");
  if (!has_formula && !has_heightmap && !arguments.has("--do") && !arguments.has("--script"))
    fail(ErrorCode::bad_argument, "edit needs --do, --script, --formula or --heightmap");
  for (const char* flag : {"--region", "--tile", "--z-scale"}) {
    if (arguments.has(flag) && !has_formula && !has_heightmap)
      fail(ErrorCode::bad_argument,
           "{} goes with --formula or --heightmap; a step has options of its own, such as region=", flag);
  }
  const Path in = arguments.operands[0];
  const Path out = destination(arguments, "edit", in);
  const ShapeOptions shape = arguments.shape_options();
  if (arguments.has("--name") && extension_of(out) != ".mpq")
    fail(ErrorCode::bad_argument, "in edit, --name goes with a World of Warcraft patch, such as -o patch-X.MPQ");
  const bool is_new_map = arguments.has("--name") && !equals_ignoring_case(shape.name, in.stem().string());
  const EditOptions options{shape.z_scale, shape.seed, shape.region, shape.input_size, shape.input_type};

  const std::optional<EditLock> lock = lock_if_in_place(arguments, in, report);
  refuse_tiles_of_other_games(arguments);
  World world = open_input(arguments, in, out, true, report);
  if (arguments.has("--parties") && world.info(report).game != "mb")
    fail(ErrorCode::bad_argument, "--parties goes with a Mount&Blade map, and {} is none", in.string());
  if (has_formula) world = world.with_formula(*arguments.text("--formula"), options, report);
  if (has_heightmap) world = world.with_heightmap(*arguments.text("--heightmap"), options, report);
  world = world.with_steps(shape.scripts, shape.seed, report);
  if (is_new_map) return written(world.convert(out, {.name = shape.name, .data = shape.data}, report));
  save_result(world, out, arguments, report);
  return {Value::object({{"output", out.string()}}), printable("Wrote " + out.string()) + "\n"};
}

Outcome run_merge(const Arguments& arguments, Report& report) {
  const Path out = destination(arguments, "merge", arguments.operands[1]);
  const std::optional<EditLock> lock = lock_if_in_place(arguments, out, report);
  const World base = open_input(arguments, arguments.operands[0], out, false, report);
  const World ours = open_input(arguments, arguments.operands[1], out, true, report);
  const World theirs = open_input(arguments, arguments.operands[2], out, false, report);
  const MergedWorld merged = merge(base, ours, theirs, report);
  save_result(merged.world, out, arguments, report);

  Value conflicts = Value::array();
  std::string text;
  for (const Conflict& conflict : merged.conflicts) {
    conflicts.push(Value::object({{"kind", conflict.kind},
                                  {"message", conflict.message},
                                  {"bounds", conflict.where ? bounds_value(*conflict.where) : Value()}}));
    text += fmt::format("conflict: {}{}; ours is kept\n", conflict.message,
                        conflict.where ? bounds_text(*conflict.where) : "");
  }
  text += fmt::format("Wrote {}\n", out.string());
  return {Value::object({{"output", out.string()}, {"conflicts", conflicts}}), printable(text),
          merged.conflicts.empty() ? 0 : 1};
}

Outcome run_gallery(const Arguments& arguments, Report& /*report*/) {
  if (!arguments.operands.empty()) {
    const std::string text = gallery_script(arguments.operands[0]).text;
    return {Value::object({{"text", text}}), text};
  }
  Value scripts = Value::array();
  std::string text;
  for (const GalleryScript& entry : gallery()) {
    scripts.push(Value::object({{"name", entry.name}, {"title", entry.title}}));
    text += fmt::format("{:16}{}\n", entry.name, entry.title);
  }
  return {Value::object({{"scripts", scripts}}), text};
}

Outcome run_steps(const Arguments& /*arguments*/, Report& /*report*/) {
  Value steps = Value::array();
  std::string text;
  for (const StepHelp& step : step_reference()) {
    steps.push(Value::object({{"name", step.name},
                              {"usage", step.usage},
                              {"meaning", step.meaning},
                              {"game", step.game.empty() ? Value() : Value(step.game)}}));
    text += fmt::format("{}\n    {}{}\n", step.usage, step.meaning, step.game.empty() ? "" : " (" + step.game + ")");
  }
  text +=
      "\nWHERE is any of these, which multiply:\n"
      "    at=X,Y[,X,Y...] radius=CELLS   region=X0,Y0,X1,Y1   fade=CELLS   where=\"FORMULA\"   on=SURFACE   "
      "strength=0..1\n";
  return {Value::object({{"steps", steps}}), text};
}

}  // namespace orogen::cli
