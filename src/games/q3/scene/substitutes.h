// Built-in art for a map that is seen without its game. The engine's stand-in is unlit and nearly black, which serves
// to point out one missing texture, but hides a map that lacks them all.
#pragma once

#include "games/q3/level.h"
#include "scene/texture.h"

namespace orogen::q3 {

// The shaders to draw a level with, one for each of the BSP's. Where the game's art is mostly absent, those that lack
// images get lit plaster, liquid or sky instead, and effects that would need them are left out.
std::vector<Shader> shaders_to_draw(const Level& level);

// The image behind a name that those shaders use, or null for any other name.
TextureRef substitute_texture(std::string_view name);
// The `skyParms` prefix of the built-in sky, and its six sides in the order of cube.h.
inline constexpr std::string_view substitute_sky = "$sky_";
const std::array<TextureRef, 6>& substitute_sky_sides();

}  // namespace orogen::q3
