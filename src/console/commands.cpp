// The table of console commands.
#include "console/console.h"
#include "console/edit_commands.h"
#include "console/shader_summary.h"
#include "console/surface_report.h"
#include "console/water_commands.h"
#include "core/output.h"
#include "core/text.h"
#include "image/png.h"
#include "orogen/archives.h"

namespace orogen {
namespace {

Value show_help(Console& console, Words words) {
  const std::string beginning = to_lower(fmt::format("{}", fmt::join(words, " ")));
  Value lines = Value::object();
  for (const ConsoleCommand& command : console_commands()) {
    if (command.name.starts_with(beginning))
      lines.set(trim(fmt::format("{} {}", command.name, command.arguments)), command.help);
  }
  for (const StepHelp& step : step_reference()) {
    if (step.name.starts_with(beginning)) lines.set(step.usage, step.meaning);
  }
  for (const Variable& variable : variables()) {
    if (!variable.name.starts_with(beginning)) continue;
    const std::string range = variable.max > variable.min ? fmt::format(", {} to {}", variable.min, variable.max) : "";
    lines.set(fmt::format("{} {}", variable.name, variable.value(console.view.settings).to_json()),
              fmt::format("{} (default {}{})", variable.help, variable.default_value().to_json(), range));
  }
  if (lines.members().empty())
    fail(ErrorCode::not_found, "nothing begins with '{}'{}", beginning,
         suggestion(beginning, Console::completions("")));
  return lines;
}

Value load_map(Console& console, Words words) {
  console.editing->open(words[0]);
  return {};
}

Value load_shaders(Console& console, Words /*words*/) {
  Value count = console.shaders(true).count();
  console.editing->reload();
  return count;
}

Value pick_tool(Console& console, Words words) {
  if (!console.pick_tool) fail(ErrorCode::unsupported, "a tool needs the viewer's window; without one, type the step");
  console.pick_tool(words);
  return {};
}

Value move_camera(Console& console, Words words) {
  MapView& view = console.view;
  const Vec2 to(number_in(words[0]), number_in(words[1]));
  float z = view.camera.eye.z;
  if (words.size() > 2) {
    z = number_in(words[2]);
  } else if (const MapRef& map = view.open().map; map && view.camera.ortho_width == 0) {
    const auto here = map->probe(Vec2(view.camera.eye), z, view.report()).height;
    const auto there = map->probe(to, std::nullopt, view.report()).height;
    const double eye_height = 1.6 * view.scene().units_per_metre;
    if (there) z = static_cast<float>(here ? *there + z - *here : std::max<double>(z, *there + eye_height));
  }
  view.camera.eye = Vec3(to, z);
  return {};
}

Value turn_camera(Console& console, Words words) {
  const Vec2 angles(number_in(words[0]), std::clamp(number_in(words[1]), -90.0F, 90.0F));
  console.view.camera.yaw = angles.x;
  console.view.camera.pitch = angles.y;
  return {};
}

Value save_screenshot(Console& console, Words words) {
  write_file(words[0], encode_png(console.view.picture(), false));
  return Value::object({{"screenshot", words[0]}});
}

Value report_surface(Console& console, Words words) {
  Value report = surface_report(console.view);
  if (!words.empty()) write_file(words[0], report.to_json(true) + "\n");
  if (console.copy_to_clipboard) console.copy_to_clipboard(report.to_json(true));
  return report;
}

Value show_statistics(Console& console, Words /*words*/) {
  console.view.draw_unseen();
  return console.view.statistics();
}

Value time_frames(Console& console, Words words) {
  const int count = words.empty() ? 30 : floor_within(number_in(words[0]), 1, 10'000);
  if (console.time_frames) return console.time_frames(count);
  console.view.draw_unseen();
  const auto start = std::chrono::steady_clock::now();
  for (int frame = 0; frame < count; ++frame) console.view.draw_unseen();
  const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
  return Value::object({{"scene_ms", spent.count() / count}});
}

// For the commands that print nothing.
template <class Action>
Value silently(const Action& action) {
  action();
  return {};
}

constexpr std::array command_table{
    ConsoleCommand{"help", "[NAME] [NAME]", "Lists the commands, steps and variables, or those that begin so",
                   show_help},
    ConsoleCommand{"map", "MAP [MODE]", "Opens a file, or a map in the game data by name; a game mode changes nothing",
                   load_map},
    ConsoleCommand{"undo", "", "Takes the last step back", undo_step},
    ConsoleCommand{"redo", "", "Does again what was undone", redo_step},
    ConsoleCommand{"history", "[FILE]", "Prints the steps so far as a script, or writes that", show_history},
    ConsoleCommand{"save", "[FILE]", "Saves the map, by default where it was last opened or saved", save_world},
    ConsoleCommand{"tool", "VERB [ARGUMENT] [radius=R] [strength=S] [KEY=VALUE] [KEY=VALUE]",
                   "Picks the viewer's brush, which the left button draws with; `tool none` puts it down", pick_tool},
    ConsoleCommand{"camera move", "X Y [Z]", "Moves the camera; without Z it keeps its height over the ground",
                   move_camera},
    ConsoleCommand{"camera look", "YAW PITCH", "Turns the camera", turn_camera},
    ConsoleCommand{"camera reset", "", "Returns to the default view",
                   [](Console& c, Words) { return silently([&] { c.view.aim({}); }); }},
    ConsoleCommand{"camera top", "", "Shows the whole map from above",
                   [](Console& c, Words) { return silently([&] { c.view.aim({.top = true}); }); }},
    ConsoleCommand{"camera where", "", "Prints the camera", [](Console& c, Words) { return describe(c.view.camera); }},
    ConsoleCommand{
        "wait", "SECONDS", "Moves the clock on",
        [](Console& c, Words w) { return silently([&] { c.view.seconds += std::max(number_in(w[0]), 0.0F); }); }},
    ConsoleCommand{"screenshot", "FILE", "Saves the picture as PNG", save_screenshot},
    ConsoleCommand{"r_stats", "", "Prints the tiles, chunks and triangles drawn", show_statistics},
    ConsoleCommand{"timerefresh", "[FRAMES]",
                   "Draws the view again and again, and prints the milliseconds that a frame takes", time_frames},
    ConsoleCommand{"timestep", "STEP [TIMES]",
                   "Prints the milliseconds that a step in quotes takes, with its new scene; the map stays as it is",
                   time_step},
    ConsoleCommand{"quit", "", "Skips the commands that follow, and closes the viewer",
                   [](Console& c, Words) { return silently([&] { c.quitting = true; }); }},
    ConsoleCommand{"pk3 find", "PATH", "Says which archive wins a path, and which lose",
                   [](Console& c, Words w) { return find_in_data(w[0], c.options, c.view.report()); }},
    ConsoleCommand{"shader load", "", "Reads the shader scripts again, and draws the map with them", load_shaders},
    ConsoleCommand{"shader count", "", "Counts shader scripts and names",
                   [](Console& c, Words) { return c.shaders().count(); }},
    ConsoleCommand{"shader list", "[TEXT]", "Lists the shaders whose names contain the text",
                   [](Console& c, Words w) { return Value::array_of(c.shaders().list(w.empty() ? "" : w[0])); }},
    ConsoleCommand{"shader info", "NAME", "Shows a shader's text, where it stands, and the definitions that lost",
                   [](Console& c, Words w) { return c.shaders().info(w[0], c.view.report()); }, false, shader_summary},
    ConsoleCommand{"shader resolve", "NAME", "Shows the material that a shader becomes",
                   [](Console& c, Words w) { return c.shaders().resolve(w[0], c.view.report()); }},
    ConsoleCommand{"shader deps", "NAME", "Lists a shader's images and their archives",
                   [](Console& c, Words w) { return c.shaders().deps(w[0], c.view.report()); }},
    ConsoleCommand{"shader aim", "0|1", "Names the surface under the viewer's crosshair",
                   [](Console& c, Words w) { return silently([&] { c.aiming = number_in(w[0]) != 0; }); }},
    ConsoleCommand{"shader surface", "[FILE]",
                   "Reports the nearest eight surfaces along the view; the viewer copies it too", report_surface, true},
    ConsoleCommand{"water ripple", "[STRENGTH]", "Starts a ripple where the view meets water", start_ripple},
    ConsoleCommand{"water splash", "[STRENGTH] [X] [Y]", "Splashes the water at one's feet, or at a place",
                   start_splash},
    ConsoleCommand{"water throw", "[SPEED]", "Throws a stone along the view", throw_stone},
    ConsoleCommand{"water render", "", "Prints the water's surfaces, passes, impulses and actor reflections",
                   report_water},
    ConsoleCommand{"actor place", "NUMBER [X] [Y] [Z]",
                   "Stands a figure at a place, or where the view ends; 0 is one's own body", place_actor},
    ConsoleCommand{"actor move", "NUMBER X Y [SPEED]", "Sends a figure walking or swimming to a place", send_actor},
    ConsoleCommand{"actor remove", "NUMBER", "Takes a figure away", remove_actor},
};

}  // namespace

std::span<const ConsoleCommand> console_commands() { return command_table; }

}  // namespace orogen
