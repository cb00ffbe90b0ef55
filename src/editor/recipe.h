// What new land is made from: a formula or a height file, the steps after it, and the game that it is meant for.
#pragma once

#include "orogen/steps.h"
#include "plane/plane_scene.h"
#include "world/open_map.h"

namespace orogen::editor {

struct PlaneRecipe {
  std::string formula;
  Path heights_file;  // If given, it stands in for the formula.
  GridSize cells{64, 64};
  std::optional<double> sea_level;
  uint64_t seed = 0;
  const Game* game = nullptr;  // Null for bare heights.
  std::string tileset;
  std::string steps;  // Run after the formula, a line each.
};

// With a script of the gallery in place of its formula, sea and steps.
PlaneRecipe with_script(PlaneRecipe recipe, const Script& script);
// Its own, or the first that its steps bring.
std::optional<double> sea_of(const PlaneRecipe& recipe);
// With the nearest size that its game can hold.
PlaneRecipe within_limits(PlaneRecipe recipe);
// In the game or format that `path` ends in. `shape` may give what the recipe does not say.
void write_land(const PlaneRecipe& recipe, const Path& path, Report& report, ShapeOptions shape = {});
// Its heights and its sea, and no more. With `coarse`, mountains and erosion are only sketched.
Plane bare_land(const PlaneRecipe& recipe, bool coarse, Report& report);
// A sketch of what `height FORMULA` makes of a map.
World with_coarse_heights(const World& world, const std::string& formula, Report& report);
// Whether a formula takes long enough for a sketch to come first.
bool is_slow_formula(const std::string& formula);

// A formula as one word of a step: on one line, without comments, and in quotes.
std::string formula_word(std::string_view formula);
// With each named value on a line of its own.
std::string in_lines(std::string_view formula);

// `name = 12.5;` in a formula.
struct NamedNumber {
  std::string name;
  double value = 0;
  bool is_whole = false;  // Written with no point, which the language tells apart.
  size_t start = 0;       // Of the number, in bytes.
  size_t length = 0;
};
std::vector<NamedNumber> named_numbers(std::string_view formula);
std::string with_number(std::string formula, const NamedNumber& number, double value);

}  // namespace orogen::editor
