// Options are plain structs. New members are only ever added at the end, with defaults that change nothing.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "orogen/grid.h"

namespace orogen {

// Whose rules read Quake shader scripts.
enum class ShaderDialect { guess, q3, qfusion };

// How an OBJ file's axes relate to the game's (x, y, z).
enum class ObjAxes {
  y_up,          // (x, z, -y): what Blender expects.
  z_up,          // (x, y, z)
  cartographer,  // (-x, z, y)
};

struct OpenOptions {
  std::vector<std::filesystem::path> data;  // Game folders or archives; later ones win.
  std::string map;                          // Which map, when an archive holds several.
  ShaderDialect dialect = ShaderDialect::guess;
  std::optional<double> cell_size;  // Game units in a cell, where the format has no grid of its own.
  ObjAxes obj_axes = ObjAxes::y_up;
  std::filesystem::path parties;  // A module_parties.py, whose coordinates follow when a Mount&Blade map is saved.
};

// A rectangle in the game's own X and Y; the corners may come in any order.
struct Area {
  double x0 = 0;
  double y0 = 0;
  double x1 = 0;
  double y1 = 0;
};

// The size of a height file, which has one sample for each vertex.
struct SampleCount {
  int width = 0;
  int height = 0;
};

// How a height file holds its samples, where it does not say so itself. `be` is big-endian, and the last two are the
// colour codes of web map tiles.
enum class SampleType { guess, u8, u16, u16be, i16, i16be, f32, f32be, terrarium, mapbox };

// Steps, one a line, with # comments; see docs/editing.md.
struct Script {
  std::string text;
  std::string source;  // What a message calls it, such as its file.
};

// The game engine that heights are written for.
enum class Engine { none, unity, unreal, godot };

// For making a new world or file, from a formula or from another world.
struct ShapeOptions {
  std::optional<GridSize> cells;    // Rounded up where the format needs it.
  std::optional<double> z_scale;    // Multiplies heights.
  std::optional<double> sea_level;  // In cells.
  std::optional<double> cell_size;  // Game units in a cell, where the format allows a choice.
  uint64_t seed = 0;
  std::string tileset;             // One of the game's sets of ground; empty is its default. A letter in Warcraft III.
  std::vector<std::string> paint;  // "SURFACE: FORMULA"; later rules win.
  std::optional<Area> region;      // Only this part of the source.
  std::optional<SampleCount> input_size;  // Of a raw height file that is not square.
  std::optional<double> max_error;        // Game units; simplifies exported terrain meshes.
  ObjAxes obj_axes = ObjAxes::y_up;
  std::vector<Script> scripts;  // Run in order, after all of the above.
  std::string name;             // Of the new map; by default its file's.
  std::string author;
  SampleType input_type = SampleType::guess;
  std::vector<std::filesystem::path> data;  // The game's folders or archives, whose tables a patch adds to.
  bool replace = false;                     // A patch may take the name of a map that the game has.
  bool objects = true;                      // A .glb holds the map's doodads and buildings.
  std::optional<int> max_faces;             // A new Mount&Blade map gets an adaptive mesh of at most so many.
  Engine engine = Engine::none;             // Heights get a size that it takes, and its masks beside them.
};

struct EditOptions {
  std::optional<double> z_scale;
  uint64_t seed = 0;
  std::optional<Area> region;  // The change fades out towards its edge.
  std::optional<SampleCount> input_size;
  SampleType input_type = SampleType::guess;
};

// Angles are in degrees. Yaw 0 looks along +X and 90 along +Y; positive pitch looks down. What is left empty comes
// from the map's default view.
struct ViewOptions {
  std::optional<std::array<double, 3>> eye;
  std::optional<double> yaw;
  std::optional<double> pitch;
  std::optional<double> fov;  // Horizontal.
  bool top = false;           // Orthographic, north up, the whole map.
};

struct RenderOptions {
  int width = 1280;
  int height = 720;
  ViewOptions view;
  double time = 0;                    // Seconds.
  int frames = 1;                     // 1/60 s apart.
  std::vector<std::string> settings;  // "NAME=VALUE"; the last wins.
};

}  // namespace orogen
