// Original, procedural art that stands in for a game's own. Results are the same on every run, are made once and then
// shared, and may be asked for on any thread.
#pragma once

#include "art/look.h"
#include "scene/model.h"

namespace orogen::art {

// Seamless ground with gloss in its alpha: high on rock, snow and ice, none on grass. It has little detail at the
// scale of the whole image, so that repeats do not show; it suits about 8 metres of ground.
TextureRef ground_texture(SurfaceClass kind);
// The same, chosen and coloured by what a missing texture's name says ("BarrensRedRock01.blp").
TextureRef ground_texture_named(std::string_view name);

// Any look, as 512x512 pixels of such ground.
struct Painting {
  TextureRef texture;
  std::vector<uint8_t> relief;  // How high each pixel stands, around 128, for letting one ground show through another.
};
const Painting& painting(const Look& look);

// Slow changes of brightness and hue, near 1, to multiply ground with so that no two places look alike.
Vec3 ground_variation(Vec2 metres);

// A seamless loop of a liquid's surface in its natural colour, opaque.
std::vector<TextureRef> liquid_frames(LiquidKind kind, int count);

// Molten rock under drifting plates of crust, on UV set 0. It glows, and suits some 60 metres for each repeat at
// scale 1.
Stages lava_stages(float scale);

// Seamless white lace, in its alpha.
TextureRef foam_texture();

inline constexpr int prop_variations = 4;  // Any other number gives one of these.
enum class Tree { broadleaf, conifer, snowy_conifer, palm, dead, shrub };
// Sunlit, one unit tall, standing on the origin, and light enough to be drawn in thousands.
ModelRef tree_model(Tree kind, int variation);
ModelRef boulder_model(int variation);

// The same, and facing +X. A roof sits on a house; it and a creep are pale, to be tinted.
enum class Figure { mine, house, roof, creep };
ModelRef figure_model(Figure kind);

}  // namespace orogen::art
