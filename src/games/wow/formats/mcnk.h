// The header of MCNK, the section that holds one chunk. Its offsets count from the section's tag.
#pragma once

#include <array>
#include <cstdint>

namespace orogen::wow {

struct McnkHeader {
  static constexpr uint32_t flag_shadow = 0x1;
  static constexpr uint32_t flag_colors = 0x40;
  static constexpr uint32_t flag_whole_alpha = 0x8000;  // Else 4-bit alpha and shadows hold only 63x63 texels.
  static constexpr uint32_t flag_fine_holes = 0x10000;  // mcvt and mcnr then hold one bit for each cell.

  uint32_t flags, column, row, layer_count, doodad_count;
  uint32_t mcvt, mcnr, mcly, mcrf, mcal, mcal_size, mcsh, mcsh_size;
  uint32_t area, building_count;
  uint16_t holes, unused;
  std::array<uint16_t, 8> strongest_layers;
  std::array<uint8_t, 8> no_clutter;
  uint32_t mcse, emitter_count, mclq, mclq_size;
  float x, y, base_height;
  uint32_t mccv, mclv, spare;
};
static_assert(sizeof(McnkHeader) == 128);

struct MclyLayer {
  static constexpr uint32_t flag_alpha = 0x100;
  static constexpr uint32_t flag_run_length = 0x200;

  uint32_t texture, flags, alpha_offset, ground_effect;
};

struct McinEntry {
  uint32_t offset, size, flags, unused;
};

// Each bit of McnkHeader::holes stands for these 2x2 cells.
constexpr uint64_t hole_block(int bit) { return uint64_t{0x303} << (bit / 4 * 16 + bit % 4 * 2); }

// McnkHeader::holes, from a bit for each cell.
constexpr uint16_t coarse_holes(uint64_t cells) {
  uint16_t holes = 0;
  for (int bit = 0; bit < 16; ++bit) holes |= (cells & hole_block(bit)) != 0 ? 1 << bit : 0;
  return holes;
}

}  // namespace orogen::wow
