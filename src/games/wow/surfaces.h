// Between the game's ground textures and the neutral surface classes.
#pragma once

#include "orogen/terrain.h"

namespace orogen::wow {

// For the path of a .blp; empty for any other name.
std::optional<SurfaceClass> surface_class(std::string_view texture);
// The surface's own texture, or a stock one of its class that every client since 1.12 has.
std::string_view texture_for(const Surface& surface);
// Interned.
const Surface* surface_of_texture(const std::string& path);
// What the game plants on the stock texture of a class: a row of GroundEffectTexture.dbc, or 0.
uint32_t stock_ground_effect(SurfaceClass kind);

}  // namespace orogen::wow
