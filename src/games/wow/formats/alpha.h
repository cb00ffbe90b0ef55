// MCAL: the 64x64 maps that blend a chunk's texture layers.
#pragma once

#include <array>

#include "core/bytes.h"

namespace orogen::wow {

inline constexpr int alpha_side = 64;
inline constexpr int alpha_texels = alpha_side * alpha_side;
using AlphaMap = std::array<uint8_t, alpha_texels>;

// Data that ends early leaves zeros, as sizes in real files cannot be trusted.
void decode_run_length_alpha(ByteView bytes, AlphaMap& map);
void decode_8_bit_alpha(ByteView bytes, AlphaMap& map);
void decode_4_bit_alpha(ByteView bytes, AlphaMap& map);
// For a map of which only 63x63 texels were stored.
void repeat_last_texels(AlphaMap& map);

// From layers laid over one another to each layer's share of the result.
void opacities_to_weights(std::span<AlphaMap> maps);
// Back, to the nearest of the 16 opacities that 4 bits hold. Weights that came from those give the same weights again.
void weights_to_opacities(std::span<AlphaMap> maps);

Bytes encode_4_bit_alpha(const AlphaMap& map);
// No run crosses a row, as in the game's own files.
Bytes encode_run_length_alpha(const AlphaMap& map);

}  // namespace orogen::wow
