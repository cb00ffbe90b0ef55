// The table of commands and flags.
#include "cli/handlers.h"
#include "cli/help.h"
#include "convert/convert.h"

namespace orogen::cli {
namespace {

using Flags = std::vector<Flag>;

Flags operator+(Flags first, const Flags& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Flags output_flag(std::string_view help) { return {{"--output", "OUT", help, "-o"}}; }

Flags data_flags() {
  return {{"--data", "PATH", "Mounts a game folder or archive; repeats, and later ones win"},
          {"--dialect", "q3|qfusion", "Whose rules read Quake shader scripts (default: guessed)"}};
}

Flags grid_flags() {
  return {{"--cell-size", "UNITS", "Game units in a cell, where the format allows a choice"},
          {"--obj-axes", "AXES", "An OBJ file's axes: y-up (default, as in Blender), z-up or cartographer"}};
}

Flags map_flags() {
  return data_flags() + Flags{{"--map", "NAME", "Which map, in an archive that holds several"}} + grid_flags();
}

Flags camera_flags() {
  return {{"--size", "WxH", "Pixels (1280x720)"},
          {"--eye", "X,Y,Z", "Where the camera stands, in the game's own units"},
          {"--yaw", "DEG", "0 looks along +X, and 90 along +Y"},
          {"--pitch", "DEG", "Positive looks down"},
          {"--fov", "DEG", "The horizontal field of view"},
          {"--top", "", "The whole map from above, north up"},
          {"--time", "SECONDS", "The clock of animations (0)"},
          {"--set", "NAME=VALUE", "Sets a variable; repeats. --exec help lists them"},
          {"--exec", R"("COMMAND; ...")", "Console commands to run once the map is loaded"}};
}

Flags step_flags() {
  return {{"--do", R"("STEP")", R"(One step, such as "raise 2 at=0,0 radius=8"; repeats. `orogen steps` lists them)"},
          {"--script", "FILE", "Steps, one a line; repeats"},
          {"--seed", "N", "Decides all chance (0)"}};
}

Flags height_flags() { return Flags{{"--z-scale", "K", "Multiplies the heights"}} + step_flags(); }

Flags new_world_flags() {
  static const std::string endings = fmt::format("A map, heights or a mesh: {}", fmt::join(output_extensions(), " "));
  return output_flag(endings) +
         Flags{{"--cells", "WxH", "The size, rounded up where the format needs it"},
               {"--sea-level", "Z", "Floods what lies lower, in cells (default: no sea)"},
               {"--paint", R"("SURFACE: FORMULA")", "Paints a class or the game's own surface where non-zero; repeats"},
               {"--tileset", "LETTER", "The Warcraft III tileset (L)"},
               {"--name", "TEXT", "The map's name (default: its file's)"},
               {"--replace", "", "Lets a World of Warcraft patch take the name of a map that the game has"},
               {"--author", "TEXT", "Who made it"},
               {"--max-faces", "N", "Makes a Mount&Blade map an adaptive mesh, with a fenced play area"},
               {"--engine", "unity|unreal|godot", "Heights at that engine's size, with weights, masks and the scale"},
               {"--max-error", "UNITS", "Simplifies the terrain of a mesh or a .map to within this height"}} +
         height_flags();
}

Flags source_flags() {
  return {{"--region", "X0,Y0,X1,Y1", "Only this part, in the game's own units"},
          {"--tile", "X,Y[,X,Y]", "Only this tile of World of Warcraft, or those from one to another"},
          {"--input-size", "WxH", "The samples of a raw height file that is not square"},
          {"--input-type", "TYPE",
           "Of a raw height file: u8, u16, u16be, i16, i16be, f32 or f32be. Of a coloured tile: terrarium or mapbox"}};
}

std::vector<Command> map_commands() {
  return {
      {"info", {"MAP"}, "What is in a map", map_flags(), {"land.w3x", "oa_dm4 --data baseoa --json"}, run_info},
      {"probe",
       {"MAP"},
       "The ground at points of a map",
       Flags{{"--at", "X,Y[,Z]", "A point; with Z, the first ground below it. Repeats"}} + map_flags(),
       {"land.w3x --at 0,0 --at -512,640"},
       run_probe},
      {"objects",
       {"MAP"},
       "The doodads, buildings, units, starts, parties and entities of a map",
       map_flags(),
       {"land.w3x --json"},
       run_objects},
      {"render",
       {"MAP"},
       "A picture, with no display needed",
       output_flag("The PNG; with %d in its name, one for each frame") +
           Flags{{"--frames", "N", "Draws N frames 1/60 s apart"}} + camera_flags() + step_flags() + map_flags(),
       {"land.w3x -o land.png", "land.w3x --top --size 2048x2048 -o top.png",
        "oa_dm7 --data baseoa --set r_water_quality=3 --frames 60 -o frame%03d.png"},
       run_render},
      {"view",
       {"[MAP]"},
       "The window: fly through a map, or shape land with formulas",
       camera_flags() + step_flags() + map_flags(),
       {"", "Azeroth --data WoW/Data"},
       run_view},
      {"eval",
       {"FORMULA"},
       "A formula's value at a vertex, or its range over a grid",
       Flags{{"--cells", "WxH", "The grid (64x64)"},
             {"--at", "XN,YN", "One vertex, counted from the south-west corner"},
             {"--seed", "N", "For noise, fbm and ridged (0)"}},
       {R"~("16*sin(4*xt)*cos(4*yt)")~", R"("(xn & yn) >> 1" --at 7,3)"},
       run_eval},
      {"generate",
       {"[FORMULA]"},
       "A new world from a formula, steps, or a script of the gallery",
       new_world_flags() +
           Flags{{"--gallery", "NAME", "Starts from a built-in script; `orogen gallery` lists them"},
                 {"--data", "PATH", "The game folder or archive whose tables a patch adds to; repeats"}} +
           grid_flags(),
       {"--gallery fjord -o fjord.w3x", R"~("9*fbm(2*xt, 2*yt, 5)" --sea-level -1 -o land.w3x)~",
        R"~("20*ridged(xt, yt, 6)" --paint "snow: z > 12" -o World/Maps/peaks/peaks.wdt)~",
        "--gallery fjord --data WoW --name Fjord -o patch-X.MPQ"},
       run_generate},
      {"edit",
       {"MAP"},
       "Changes a map by steps, a formula or a height file; all else is kept",
       Flags{{"--formula", "FORMULA", "The new height; z is the old one"},
             {"--parties", "FILE", "A module_parties.py, in which the parties that move get their new coordinates"},
             {"--heightmap", "FILE", "The new heights, from an image or elevation data"}} +
           output_flag("Where to write the changed map") +
           Flags{{"--in-place", "", "Changes MAP itself"},
                 {"--name", "TEXT", "With -o patch-X.MPQ, makes the result a new map of this name"}} +
           height_flags() + source_flags() + map_flags(),
       {R"(land.w3x --do "symmetry turn-2" --do "raise 2 at=-1024,512 radius=8" -o hills.w3x)",
        R"~(land.w3x --formula "z + 0.3*noise(x/3.0, y/3.0)" -o rough.w3x)~",
        "land.w3x --heightmap painted.png --in-place"},
       run_edit},
      {"convert",
       {"IN..."},
       "A map or elevation file to another game or format",
       new_world_flags() + source_flags() +
           Flags{{"--input-cell-size", "UNITS", "How finely a map with no grid of its own is read"},
                 {"--no-objects", "", "Leaves doodads and buildings out of a .glb"},
                 {"--degrees", "S,W,N,E",
                  "Only this window of latitude and longitude, over one file of elevation data or several"}} +
           map_flags(),
       {"N44W072.hgt --cells 192x192 -o vermont.w3x", "land.w3x -o land.glb", "land.w3x -o heights.png"},
       run_convert},
      {"check",
       {"MAP"},
       "Problems that a player would meet",
       map_flags(),
       {"land.w3x", "mymap.pk3 --data baseq3 --json"},
       run_check},
      {"diff",
       {"A", "B"},
       "What changed between two versions of a map, and where",
       output_flag("A PNG of the changes, over a view from above") + Flags{{"--size", "WxH", "Pixels (1280x720)"}} +
           map_flags(),
       {"land.w3x rough.w3x", "old/map.txt map.txt -o changes.png"},
       run_diff},
      {"merge",
       {"BASE", "OURS", "THEIRS"},
       "Joins two edits of one map, layer by layer and object by object",
       output_flag("Where to write the joined map") + Flags{{"--in-place", "", "Changes OURS itself"}} + map_flags(),
       {"land.w3x hills.w3x woods.w3x -o both.w3x"},
       run_merge},
      {"gallery",
       {"[NAME]"},
       "The built-in landscape scripts, or the text of one",
       {},
       {"", "fjord > fjord.txt"},
       run_gallery},
      {"steps", {}, "The steps that --do, --script and the console take", {}, {""}, run_steps},
  };
}

std::vector<Command> data_commands() {
  return {
      {"shader count",
       {},
       "How many shader scripts and names the game data has",
       data_flags(),
       {"--data baseoa"},
       run_shader_count},
      {"shader list",
       {"[TEXT]"},
       "The shaders whose names contain the text",
       data_flags(),
       {"water --data baseoa"},
       run_shader_list},
      {"shader info",
       {"NAME"},
       "A shader's text (with --json, as parsed too), where it stands, and the definitions that lost",
       data_flags(),
       {"textures/liquids/clear_calm1 --data baseoa"},
       run_shader_info},
      {"shader resolve",
       {"NAME"},
       "The material that a shader becomes",
       data_flags(),
       {"textures/liquids/clear_calm1 --data baseoa"},
       run_shader_resolve},
      {"shader deps",
       {"NAME"},
       "A shader's images, and the archives that they come from",
       data_flags(),
       {"textures/liquids/clear_calm1 --data baseoa"},
       run_shader_deps},
      {"archive list", {"FILE"}, "The members of an MPQ or PK3", {}, {"land.w3x", "war3.mpq/A.mpq"}, run_archive_list},
      {"archive cat",
       {"FILE", "MEMBER"},
       "One member's bytes",
       output_flag("A file to write, instead of standard output"),
       {"land.w3x war3map.j"},
       run_archive_cat},
      {"archive find",
       {"PATH"},
       "Which archive of the game data wins a path, and which lose",
       data_flags(),
       {"maps/oa_dm4.bsp --data baseoa"},
       run_archive_find},
      {"archive pack",
       {"FOLDER"},
       "An MPQ or PK3 from a folder's files",
       output_flag(".mpq .w3x .w3m .w3n .pk3") +
           Flags{{"--into", "ARCHIVE", "Adds and replaces members of this archive, and keeps all its others"},
                 {"--in-place", "", "Changes that archive itself"},
                 {"--map", "NAME", "Only the files that this Quake map needs and --data lacks"}} +
           data_flags(),
       {"mymap -o mymap.w3x", "imports --into land.w3x --in-place", "work --map arena --data baseoa -o arena.pk3"},
       run_archive_pack},
      {"completion",
       {"SHELL"},
       "A completion script for bash, zsh or fish",
       {},
       {"bash > orogen.bash"},
       [](const Arguments& arguments, Report&) {
         const std::string script = completion_script(arguments.operands[0]);
         return Outcome{Value::object({{"text", script}}), script};
       }},
      {"manual",
       {},
       "The manual page, in troff",
       {},
       {"| man -l -"},
       [](const Arguments&, Report&) { return Outcome{Value::object({{"text", manual_page()}}), manual_page()}; }},
  };
}

}  // namespace

const std::vector<Command>& commands() {
  static const std::vector<Command> table = [] {
    std::vector<Command> all = map_commands();
    std::ranges::move(data_commands(), std::back_inserter(all));
    return all;
  }();
  return table;
}

std::span<const Flag> common_flags() {
  static constexpr std::array flags{Flag{"--json", "", "Prints one JSON object, and nothing else, on standard output"},
                                    Flag{"--threads", "N", "Caps the worker threads"}};
  return flags;
}

}  // namespace orogen::cli
