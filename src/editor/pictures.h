// Small pictures for palettes, the minimap and the start screen, made with no GPU.
#pragma once

#include "editor/recipe.h"

namespace orogen::editor {

// Land from above, as a shaded relief with north at the top.
struct LandSketch {
  Image picture;
  std::vector<double> heights;  // In cells, at the corners of its pixels, from the north-west. NaN off the map.
};
// The longer side has `pixels`.
LandSketch sketch_of(const OpenMap& open, const Extent& cells, int pixels, Report& report);

// What a recipe's formula and sea look like, in the colours of its climate.
Image landscape_picture(const PlaneRecipe& recipe, int pixels, Report& report);
// The game's own texture where `data` has it, and else what stands in for it.
Image surface_picture(const Game& game, const Surface& surface, const Vfs& data, int pixels);

// What an object is, by its name and title.
enum class Figure { broadleaf, conifer, snowy_conifer, palm, dead_tree, shrub, rock, start, mine, building, other };
Figure figure_of(std::string_view title, ObjectKind kind);
inline bool has_model(Figure figure) { return figure <= Figure::rock; }
// The built-in model of a tree or a rock, from the side, on nothing.
Image figure_picture(Figure figure, int variation, int pixels);

}  // namespace orogen::editor
